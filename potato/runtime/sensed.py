"""Events that carry readings. Drivers are behind them on a robot, and the rig at `readings` level."""

from collections.abc import Sequence
from dataclasses import dataclass

from hw.readings import Reading, Sense


@dataclass(frozen=True)
class Sensed:
    """A reading holds until the next of its kind, or until its device is lost."""

    device: str
    readings: Sequence[Reading]


@dataclass(frozen=True)
class SenseLost:
    """What this device reported is now unknown, which is not zero."""

    device: str
    senses: Sequence[Sense]
