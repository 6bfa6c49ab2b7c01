"""Where both programs of a stand-alone build start. Each is also run as its own worker."""

import multiprocessing
import sys
from pathlib import Path


def main() -> int:
    multiprocessing.freeze_support()
    # There is no Python to run a module, as `gui/edit/problems.py` asks.
    if sys.argv[-2:] == ["-m", "efsdesk.editing.checking"]:
        from efsdesk.editing import checking

        return checking.main()
    from efsdesk import cli

    return cli.window_main() if Path(sys.executable).stem == "efsdesk-gui" else cli.main()


if __name__ == "__main__":
    sys.exit(main())
