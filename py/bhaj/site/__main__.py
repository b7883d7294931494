import sys

from bhaj.site.cli import main

sys.exit(main())
