"""Progress on standard error."""

import sys
from typing import Any

from tqdm import tqdm


def bar(*arguments: Any, **options: Any) -> Any:
    """None for what takes under a second, and seldom in a log, where every update stays."""
    every_s = 0.2 if sys.stderr.isatty() else 10.0
    return tqdm(*arguments, **options, delay=1.0, mininterval=every_s, maxinterval=every_s)
