"""A real `golf mcp`, through the SDK's own client.

The client's event loop has a thread of its own, so it never meets Playwright's.
"""

import contextlib
import functools
import itertools
import os
import tempfile

import psutil

from support.helpers import DOUBLE, GOLF

_NUMBERS = itertools.count(1)
_PATIENCE = 90  # seconds


class Assistant:
    def __init__(self, shop, portal, client):
        self.shop, self.portal, self.client = shop, portal, client
        started = psutil.Process().children()
        (self.process,) = [each for each in started if str(shop.root) in _words(each)]

    def problem(self, arguments=DOUBLE):
        """The name of a new problem, which no other test uses."""
        self.shop.problem(arguments, name := f"p{next(_NUMBERS)}")
        return name

    def start(self, tool, progress=None, /, **arguments):
        """A future of the call's result. Cancelling it cancels the call."""
        call = functools.partial(self.client.call_tool, tool, arguments, _PATIENCE, progress)
        return self.portal.start_task_soon(call)

    def __call__(self, tool, problem=None, source=None, /, **arguments):
        return self._text(tool, problem, source, arguments, is_error=False)

    def error(self, tool, problem=None, source=None, /, **arguments):
        return self._text(tool, problem, source, arguments, is_error=True)

    def _text(self, tool, problem, source, more, is_error):
        given = {"problem": problem, "source": source}
        arguments = {name: each for name, each in given.items() if each is not None} | more
        result = self.start(tool, **arguments).result()
        (content,) = result.content
        assert result.is_error == is_error, content.text
        assert "internal error" not in content.text
        return content.text


def _words(process):
    with contextlib.suppress(psutil.Error):
        return process.cmdline()
    return []


@contextlib.contextmanager
def assisting(shop, **options):
    """`options` are those of `Client`. Anything but the protocol on standard output fails."""
    from anyio.from_thread import start_blocking_portal
    from mcp import Client, StdioServerParameters, stdio_client

    async def note(message):
        if isinstance(message, Exception):
            garbled.append(message)

    words, garbled = [*GOLF[1:], "-C", str(shop.root), "mcp"], []
    server = StdioServerParameters(command=GOLF[0], args=words, env=dict(os.environ))
    with tempfile.TemporaryFile("w+") as errors:
        client = Client(stdio_client(server, errors), message_handler=note, **options)
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
            yield Assistant(shop, portal, client)
        errors.seek(0)
        assert "Traceback" not in (printed := errors.read()), printed
    assert garbled == []


def running(processes):
    """Those that have not ended. Where nothing collects orphans, they stay as zombies."""
    found = []
    for each in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [each] if each.is_running() and each.status() != "zombie" else []
    return found
