"""Signs that Potato's opinions are not forming as they should."""

from dataclasses import dataclass
from enum import StrEnum

import apsw

from potato.character.beliefs import book, rules
from potato.character.beliefs.periods import Periods

_LEAST_DISAGREEMENT, _FEWEST_STANCES, _LATEST_STANCES = 0.15, 20, 100
_ENTRENCHED_FROM = 5  # updates


class Symptom(StrEnum):
    AGREEABLE = "agreeable"
    SIGN_FLIP = "sign_flip"
    UPHEAVAL = "upheaval"
    STAGNANT = "stagnant"
    NO_INSIGHTS = "no_insights"
    ENTRENCHED = "entrenched"


@dataclass(frozen=True)
class Health:
    stances: int
    disagreement: float | None  # the share of those stances that Potato did not go along with
    jaccard: float | None  # of the last reflection
    warnings: dict[Symptom, str]


def examine(db: apsw.Connection) -> Health:
    count, share = db.execute(
        """SELECT count(*), round(avg(disagreed), 3) FROM (SELECT disagreed FROM stances
            WHERE state != 'waiting' AND kind != 'question' ORDER BY memory_id DESC LIMIT ?)""",
        (_LATEST_STANCES,),
    ).get
    periods, names = Periods.of(db), {each.id: f'"{each.proposition}"' for each in book.beliefs(db)}
    lately = book.shifts(db, book.interactions(db) - 2 * rules.REFLECT_EVERY)
    flipped = sorted(
        {names[each.topic_id] for each in lately if rules.side(each.before) * rules.side(each.after) < 0}
    )
    one_sided = [
        names[each.id]
        for each in book.beliefs(db)
        if each.evidence >= _ENTRENCHED_FROM and not (each.supporting and each.opposing)
    ]
    likeness, warnings = periods.likeness, {}
    if count >= _FEWEST_STANCES and share < _LEAST_DISAGREEMENT:
        warnings[Symptom.AGREEABLE] = f"It disagreed with only {share:.0%} of the last {count} stances."
    if flipped:
        warnings[Symptom.SIGN_FLIP] = f"One step changed its side on {', '.join(flipped)}."
    if likeness and likeness[-1] < 0.3:
        warnings[Symptom.UPHEAVAL] = "The last reflection changed most of the snapshot's words."
    if len(likeness) == 3 and min(likeness) > 0.95:
        warnings[Symptom.STAGNANT] = "Three reflections running have hardly changed the snapshot."
    if list(periods.insights) == [0, 0]:
        warnings[Symptom.NO_INSIGHTS] = "The last two reflections had no insight to fold in."
    if one_sided:
        warnings[Symptom.ENTRENCHED] = f"Every update has confirmed its view on {', '.join(one_sided)}."
    return Health(count, share, likeness[-1] if likeness else None, warnings)
