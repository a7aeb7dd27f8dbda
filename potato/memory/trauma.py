"""The rules of a fear memory: the ratchet, the floor and therapy. Pure."""

from dataclasses import dataclass, replace

from potato.core.config.memory import TraumaConfig
from potato.core.feelings import Feelings, Threat
from potato.core.timekeeper import DAY_S

LEAVES_A_MEMORY = 0.10
TIPPING_POINT = 0.65
EXPOSURES_TO_TRAUMA = 3
BASE_FLOOR = 0.05


@dataclass(frozen=True)
class Fear:
    id: int
    threat: Threat
    fear_at_encoding: float  # never changes
    peak: float = 0.0  # the highest ever
    weight: float = 0.0  # how much it frightens now
    exposures: int = 0
    trauma: bool = False
    floor: float = 0.0
    highest_floor: float = 0.0
    exposed_lived_s: float | None = None
    helped_day: int = 0  # the lived day of the last recall with the owner
    helped: int = 0  # how many counted on that day


def trauma_floor(peak: float, exposures: int) -> float:
    """The weight near which therapy stalls."""
    # A trauma made by repetition may peak under the tipping point; it still gets the base floor.
    severity = max(0.0, peak - TIPPING_POINT)
    repetition = max(0, exposures - EXPOSURES_TO_TRAUMA)
    return round(min(0.25, BASE_FLOOR + 0.30 * severity + 0.01 * repetition), 6)


def lapsed(fear: Fear, lived_s: float, rules: TraumaConfig) -> Fear:
    """Exposures far apart do not add up, unless they have already made a trauma."""
    if fear.trauma or fear.exposed_lived_s is None:
        return fear
    return replace(fear, exposures=0) if lived_s - fear.exposed_lived_s > rules.reset_days * DAY_S else fear


def frightened(fear: Fear, peak: float, earlier_peak: float, lived_s: float, rules: TraumaConfig) -> Fear:
    """After an episode has climbed from `earlier_peak` to `peak`. However it climbs, it is one exposure."""
    highest = max(fear.peak, peak)
    if peak < rules.exposure_peak:
        return fear if fear.trauma else replace(fear, peak=highest, weight=max(fear.weight, peak))
    exposures = max(1, lapsed(fear, lived_s, rules).exposures + (earlier_peak < rules.exposure_peak))
    ratchet = min(TIPPING_POINT, round(peak + 0.10 * (exposures - 1), 6))
    trauma = fear.trauma or peak >= TIPPING_POINT or exposures >= EXPOSURES_TO_TRAUMA
    floor = max(fear.floor, trauma_floor(highest, exposures)) if trauma else 0.0
    return replace(
        fear,
        peak=highest,
        weight=max(fear.weight, peak, ratchet, floor),
        exposures=exposures,
        trauma=trauma,
        floor=floor,
        highest_floor=max(fear.highest_floor, floor),
        exposed_lived_s=lived_s,
    )


def is_safe(feelings: Feelings, rules: TraumaConfig) -> bool:
    """Recalling a fear while afraid teaches nothing."""
    return round(feelings.distress, 6) < rules.safe_distress and not feelings.episode_open


def soothed(fear: Fear) -> Fear:
    """After one safe recall."""
    if not fear.trauma:
        return replace(fear, weight=max(0.0, round(fear.weight - 0.02, 6)))
    if fear.weight > fear.floor:
        step = min(0.01, max(0.001, 0.1 * (fear.weight - fear.floor)))
        return replace(fear, weight=max(fear.floor, round(fear.weight - step, 6)))
    # The floor itself wears down, very slowly and never to nothing.
    floor = max(BASE_FLOOR, fear.highest_floor / 2, round(fear.floor - 0.0001, 6))
    return replace(fear, weight=floor, floor=floor)
