import sys
from pathlib import Path

if __name__ == "__main__":
    # Unlike `golf`, `python -m` would let a problem import from the current folder.
    if not sys.flags.safe_path and sys.path[0] == str(Path.cwd()):
        del sys.path[0]
    from golfbench.cli import main

    main()
