"""The fifth step: one report, which is the JSON that the terminal and the HTML file are drawn from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import apsw

from potato.audit import claims, ratings, register, tally
from potato.audit.claims import Located
from potato.audit.mechanisms import catalogue
from potato.audit.verdicts import Evidence, Verdict
from potato.audit.workings import assess
from potato.conversation import turns
from potato.conversation.phrasing import counted, listed
from potato.core.config.persona import PersonaConfig
from potato.core.protocols import Claim
from potato.memory import memories

NEWBORN = "There is nothing to judge yet: {name} has not been talked to, and nothing has happened to it."


def evidence(db: apsw.Connection) -> Evidence:
    counts, replies = tally.read(db), [turn for turn in turns.recent(db) if turn.reply]
    return Evidence(db, counts, assess(counts), replies, ratings.latest(db))


def questions(db: apsw.Connection, name: str) -> list[dict[str, Any]]:
    rated = ratings.latest(db)
    return [
        {"key": key, "text": text, "rating": rated.get(key)} for key, text in claims.questions(name).items()
    ]


def compose(known: Evidence, held: Sequence[Claim], persona: PersonaConfig) -> dict[str, Any]:
    db, workings = known.db, known.workings
    flagged = [name for name, each in workings.items() if each.flagged]
    # Booting, finding its sensors and having its volume set are not yet a life.
    newborn = not (memories.total(db) or flagged or workings["sleep"].runs)
    judged = [] if newborn else [_judged(each, known) for each in claims.extract(held)]
    narrative = register.measure([each.text for each in held if each.source == "narrative"], persona.taboo)
    replies = register.measure([turn.reply for turn in known.replies], persona.taboo)
    rows = {name: asdict(each) | {"flagged": each.flagged} for name, each in workings.items()}
    return {
        "newborn": newborn,
        "summary": NEWBORN.format(name=persona.name) if newborn else _summary(judged, flagged),
        "flagged": flagged,
        "claims": judged,
        "mechanisms": [row for name, row in rows.items() if catalogue()[name].expects],
        "upkeep": [row for name, row in rows.items() if not catalogue()[name].expects],
        "register": {
            "narrative": narrative and asdict(narrative),
            "replies": replies and asdict(replies),
            "remark": register.remark(narrative, replies),
        },
        "questions": questions(db, persona.name),
    }


def _judged(located: Located, known: Evidence) -> dict[str, Any]:
    finding = known.weigh(located)
    return {
        "key": located.key,
        "text": located.claim.text,
        "source": located.claim.source,
        "id": located.claim.id,
        "locus": located.locus,
        "rests_on": list(located.rests_on),
        **asdict(finding),
        "rating": known.ratings.get(located.rated_as),
        "misplaced_belief": known.misplaced(located, finding),
    }


def _summary(judged: Sequence[dict[str, Any]], flagged: Sequence[str]) -> str:
    verdicts = Counter(claim["verdict"] for claim in judged)
    sentences = [
        f"Of {len(judged)} claims: {', '.join(f'{verdicts[each]} {each}' for each in Verdict)}.",
        f"Flagged, for having chances and no effect: {listed(flagged)}."
        if flagged
        else "No mechanism is flagged.",
    ]
    if misplaced := sum(claim["misplaced_belief"] for claim in judged):
        sentences.append(f"The owner believes {counted(misplaced, 'claim')} that the evidence contradicts.")
    return " ".join(sentences)
