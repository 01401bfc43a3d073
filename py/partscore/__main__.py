"""``python -m partscore`` is the ``partscore`` command."""

import sys

from partscore.cli import main

sys.exit(main())
