"""The window's measures with half the moves and strokes. It is run by its path, on the checkout that it is run in."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    from tests.benchmark import window

    window.MOVES //= 2
    window.STROKES //= 2
    window.main(*sys.argv[1:])
