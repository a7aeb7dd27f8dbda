"""What the motion detectors report, and the vector arithmetic that they share."""

import math
from dataclasses import dataclass
from enum import StrEnum

from hw.readings import Vector

G_M_S2 = 9.80665


class Kind(StrEnum):
    DROP = "drop"
    FALL = "fall"  # a tumble, without clear free fall
    SHAKE = "shake"
    LIFT = "lift"


@dataclass(frozen=True)
class Jolt:
    kind: Kind
    t: float  # on the samples' clock; for a drop or a fall, the impact
    free_fall_s: float = 0.0
    vigour: float = 0.0  # of a shake, from 0 to 1


def along(vector: Vector, direction: Vector) -> float:
    length = math.hypot(*direction)
    return sum(a * b for a, b in zip(vector, direction, strict=True)) / length if length else 0.0


def angle_deg(a: Vector, b: Vector) -> float:
    length = math.hypot(*a)
    return math.degrees(math.acos(max(-1.0, min(1.0, along(a, b) / length)))) if length else 0.0
