"""The window's measures, taken alike in any checkout. It is run by its path, on the checkout that it is run in."""

import gc
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    from tests.benchmark import window

    task, file, *options = sys.argv[1:]
    if "--brief" in options:
        window.MOVES //= 2
        window.STROKES //= 2
    # As in the window. Otherwise a full collection falls into one short measure or another, by chance.
    gc.disable()
    window.main(task, file)
