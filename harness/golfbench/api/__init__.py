"""Every command of `golf` as a function that returns data and prints nothing.

The names in `__all__` are public. The submodules are internal, and are imported on first use.
Keywords are the command's options: `-o` is `out`, and `--range` is `ranges`. A failing entry is a
verdict, never an exception. Functions with no `workspace` may be called from several threads.

- A problem's own code runs in one thread at a time, and what it prints goes to standard error.
  Meanwhile its folder is first on `sys.path`, so its modules hide yours of the same names.
- A deep check uses one core if it has no workspace, or runs beside other threads.
- The hunt cannot trace the branches of a `Problem` made in memory. Pass its folder instead.
- The inputs of the last 16 problems stay in memory. `sys.set_int_max_str_digits` becomes 200,000.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from golfbench.api.calls import *  # noqa: F403
    from golfbench.api.checking import *  # noqa: F403
    from golfbench.api.editing import *  # noqa: F403
    from golfbench.api.entries import *  # noqa: F403
    from golfbench.api.filling import *  # noqa: F403
    from golfbench.api.holes import *  # noqa: F403
    from golfbench.api.improving import *  # noqa: F403
    from golfbench.api.packing import *  # noqa: F403
    from golfbench.api.posts import *  # noqa: F403
    from golfbench.api.results import *  # noqa: F403
    from golfbench.api.running import *  # noqa: F403
    from golfbench.api.searching import *  # noqa: F403
    from golfbench.api.shortening import *  # noqa: F403
    from golfbench.api.standings import *  # noqa: F403
    from golfbench.api.workspaces import *  # noqa: F403
else:
    _MODULES = {
        "calls": "monitor Event GolfError InputError JudgeError Cancelled",
        "results": "Result Counterexample Difference",
        "checking": "check check_files watch bench audit",
        "running": "run run_file",
        "entries": "submit restore log version save",
        "editing": "edit",
        "holes": "new_holes",
        "posts": "import_post export",
        "shortening": "shorten shorten_files",
        "improving": "improve",
        "packing": "pack pack_file unpack",
        "filling": "fill fill_file",
        "searching": "search",
        "standings": "rank report export_zip",
        "workspaces": "init new show doctor Ambiguous",
    }
    _HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
