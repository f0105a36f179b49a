"""`python -m grs_rl`, for `accelerate launch -m` and `torchrun -m`."""

import sys

from grs_rl.cli import main

sys.exit(main())
