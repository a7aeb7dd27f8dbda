"""Progress on standard error."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def bar(steps: Iterable[Any] | None = None, **options: Any) -> Any:
    """Hidden for what takes under a second, and redrawn seldom in a log, where every update stays."""
    every_s = 0.2 if sys.stderr.isatty() else 10.0
    options |= {"delay": 1.0, "mininterval": every_s, "maxinterval": every_s}
    return tqdm(steps, **options)
