import sys

from efsdesk.cli import main

sys.exit(main())
