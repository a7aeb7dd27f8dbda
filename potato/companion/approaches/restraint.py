"""What keeps Potato from speaking first, whatever it has to say. In doubt, silence."""

import math
from dataclasses import dataclass, replace

from potato.core.timekeeper import DAY_S

SAVED_KEY = "approaches"
EVERY_S, AFTER_AN_UTTERANCE_S = 180.0, 300.0
MOST_UNANSWERED = 3
CANDIDATES_A_DAY = 12
CLOSED_S = 3600.0  # for so long a goodbye stands
HEARD_NEARBY_S = 900.0  # with no camera, a voice shows that somebody is there for so long
NEVER_S = -1e18


@dataclass(frozen=True)
class State:
    """Times are lived seconds."""

    unanswered: int = 0
    spoke_s: float = NEVER_S
    hushed_until_s: float = NEVER_S
    generated_s: tuple[float, ...] = ()  # when the latest candidates were
    next_trigger: int = 0

    def generated(self, lived_s: float) -> "State":
        return replace(self, generated_s=(*self.generated_s, lived_s)[-CANDIDATES_A_DAY:])

    def until_a_candidate_s(self, lived_s: float) -> float:
        """The day is any 24 hours, so no step of the clock can renew the allowance."""
        return self.generated_s[0] + DAY_S - lived_s if len(self.generated_s) >= CANDIDATES_A_DAY else 0.0

    def spoke(self, lived_s: float) -> "State":
        return replace(self, unanswered=self.unanswered + 1, spoke_s=lived_s)


@dataclass(frozen=True)
class Moment:
    lived_s: float
    faces: int | None  # None with no working camera
    heard_s: float = NEVER_S  # when a person last spoke to it
    uttered_s: float = NEVER_S  # when anybody last spoke, itself included
    said_goodbye: bool = False  # their last words closed the conversation
    time_trusted: bool = True
    quiet_hours_left_s: float = 0.0
    muted: bool = False
    busy: bool = False

    @property
    def silent_s(self) -> float:
        return self.lived_s - self.uttered_s


@dataclass(frozen=True)
class Hindrance:
    name: str
    lasts_s: float | None  # infinite where only an event ends it, and None where there is no telling


def somebody_there(moment: Moment, state: State) -> bool:
    """Unseen, they must have spoken lately, and neither said goodbye nor left an approach unanswered."""
    if moment.faces is not None:
        return moment.faces > 0
    lately = moment.lived_s - moment.heard_s < HEARD_NEARBY_S
    return lately and not moment.said_goodbye and not state.unanswered


def hindrance(moment: Moment, state: State, rest_s: float) -> Hindrance | None:
    """Quiet hours yield to what is urgent, but timers and faults speak for themselves: no approach is."""
    now_s = moment.lived_s
    lasting_s = {
        "nobody there": 0.0 if somebody_there(moment, state) else math.inf,
        "time not trusted": 0.0 if moment.time_trusted else math.inf,
        "three unanswered": math.inf if state.unanswered >= MOST_UNANSWERED else 0.0,
        "asked to be quiet": state.hushed_until_s - now_s,
        "quiet hours": moment.quiet_hours_left_s,
        "conversation closed": moment.heard_s + CLOSED_S - now_s if moment.said_goodbye else 0.0,
        "too soon": AFTER_AN_UTTERANCE_S - moment.silent_s,
        # Being ignored is a hint, so each approach left unanswered doubles the rest.
        "resting": state.spoke_s + rest_s * 2**state.unanswered - now_s,
        "no candidates left": state.until_a_candidate_s(now_s),
        "busy": EVERY_S if moment.busy else 0.0,
    }
    found = next((Hindrance(name, left_s) for name, left_s in lasting_s.items() if left_s > 0), None)
    return found or (Hindrance("muted", None) if moment.muted else None)
