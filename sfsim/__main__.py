import sys

from sfsim.cli import main

sys.exit(main())
