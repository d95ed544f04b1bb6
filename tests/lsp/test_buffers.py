"""The language server's parts that need no process."""

import asyncio
from types import SimpleNamespace
from unittest import mock

import pytest

from golfbench.base.errors import InputError
from golfbench.lsp.searches import Search
from golfbench.lsp.text import as_held
from support.processes import golf_after


@pytest.mark.parametrize(
    ("source", "old", "held"),
    [
        ("a\nb", "x", "a\nb"),
        ("a\nb", "x\n", "a\nb\n"),
        ("a\nb", "x\r\ny\r\n", "a\r\nb\r\n"),
        ("a\\\n", "x\n", "a\\\n"),
        ("'é😀\f'", "x", "'é😀\f'"),
        ("'\r'", "x", None),
        ("'\0'", "x", None),
        ("'\udc80'", "x", None),
        ("#coding:l1\n'é'", "x", None),
    ],
)
def test_a_step_takes_the_buffers_line_ends_or_is_not_offered(source, old, held):
    assert as_held(source, old) == held


def step(after):
    return {"after": after, "unit": "bytes"}


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        ({"summary": ["Taken back"], "steps": [step("22")]}, [step("22")]),
        (InputError("the code must pass"), []),
    ],
)
def test_steps_that_the_deep_check_takes_back_are_dropped_and_the_text_is_judged_again(reply, left):
    async def call(task, problem, hear, **request):
        for after in ("22", "1"):
            hear({"event": "step", "step": step(after)})
        assert len(search.steps) == 2
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def run():
        search.start(search.run("p", True, refuted.append))
        await search.task

    editor, pool, refuted = mock.MagicMock(), mock.Mock(), []
    editor.working.return_value.__aenter__.return_value = mock.Mock()
    editor.working.return_value.__aexit__.return_value = False
    pool.new.return_value = SimpleNamespace(call=call)
    search = Search(editor, pool, "333", {"dialect": "3"}, 1)
    asyncio.run(run())
    assert (search.steps, refuted) == (left, [False, False, True])
    editor.show.assert_called_once()


def test_without_the_extra_it_says_how_to_install_it():
    run = golf_after("sys.modules['pygls'] = None", "lsp", "--json")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (3, "", 1)
    assert 'pip install ".[editors]"' in run.stderr
