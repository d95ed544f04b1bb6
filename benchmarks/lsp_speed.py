"""From an edit to `golf lsp`'s diagnostic, beside `golf watch` on the same edits.

Target: a wrong edit takes at most 1.5 times as long as with `golf watch`.
Usage: lsp_speed.py [PROBLEM...], of the held-out half of the plain problems.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import plain_problems
import watch_speed
from common import GOLF, workspace
from lsprotocol import types
from pygls.lsp.client import LanguageClient

TARGET = 1.5


async def waits(root: Path, right: str, wrong: Sequence[str]) -> dict[str, float]:
    """As `watch_speed.waits`. The clock stops at the first diagnostic that is a verdict."""
    found: dict[str, list[float]] = {"wrong": [], "right": []}
    client, uri = LanguageClient("benchmark", "1"), (root / "draft.py").as_uri()
    published = asyncio.Queue[types.PublishDiagnosticsParams]()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def keep(params: types.PublishDiagnosticsParams) -> None:
        published.put_nowait(params)

    async def passes(version: int) -> bool:
        while True:
            params = await published.get()
            (shown,) = params.diagnostics
            assert not shown.message.startswith("not judged:"), shown.message
            if params.version == version and not shown.message.startswith(
                ("judging", "not judged")
            ):
                return shown.message.startswith("pass")

    await client.start_io(*GOLF, "lsp", cwd=root)
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    item = types.TextDocumentItem(uri, "python", version := 0, right)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await passes(version)
    for save in range(watch_speed.SAVES):
        for kind, source in (("wrong", wrong[save % len(wrong)]), ("right", right)):
            await asyncio.sleep(1)
            start = time.perf_counter()
            document = types.VersionedTextDocumentIdentifier(version := version + 1, uri)
            change = types.TextDocumentContentChangeWholeDocument(f"{source}\n#{save}\n")
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
            passed = await passes(version)
            found[kind].append(time.perf_counter() - start)
            if kind == "right":
                assert passed, source
            elif passed:
                print(f"false pass, timed as a wrong edit: {source!r}")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return {kind: statistics.median(each) for kind, each in found.items()}


def main() -> None:
    chosen, ratios = sys.argv[1:], []
    for plain in plain_problems.load("held-out"):
        if chosen and plain.name not in chosen:
            continue
        right, wrong = plain.right[0].decode(), [each.source.decode() for each in plain.wrong]
        # A workspace each, so that neither finds the other's counterexamples in the cache.
        with workspace() as ours, workspace() as theirs:
            for root in (ours, theirs):
                plain_problems.install([plain], root)
            watch = watch_speed.waits(theirs, "3", right, wrong)
            lsp = asyncio.run(waits(ours, right, wrong))
        ratios.append(lsp["wrong"] / watch["wrong"])
        figures = (
            f"{kind} {lsp[kind] * 1000:.0f} ms, {lsp[kind] / watch[kind]:.2f} of "
            f"watch's {watch[kind] * 1000:.0f} ms"
            for kind in lsp
        )
        print(f"{plain.name}: {'; '.join(figures)}", flush=True)
    if not ratios:
        sys.exit("no held-out problem has any of those names")
    median, worst = statistics.median(ratios), max(ratios)
    print(f"wrong edits, beside watch: median {median:.2f}, worst {worst:.2f} (target {TARGET})")


if __name__ == "__main__":
    main()
