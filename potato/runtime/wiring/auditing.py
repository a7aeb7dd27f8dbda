"""The wiring of an audit: gathering what every part claims and keeps."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, TypeVar

import apsw

from potato.audit import claims, owning_up, report
from potato.audit.asking import Asked
from potato.audit.stores import StoreFigures
from potato.audit.tally import Tally
from potato.audit.verdicts import Evidence
from potato.character.beliefs import book
from potato.character.biases import log
from potato.character.soul import amendments
from potato.core.timekeeper import DAY_S
from potato.inference.judging import task as tasks
from potato.memory import memories

if TYPE_CHECKING:
    from potato.companion.accrual.replay import Figures
    from potato.runtime.robot import Robot

T = TypeVar("T")


class Auditing:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    async def report(self, *, replay: bool) -> dict[str, Any]:
        robot, persona, now = self._robot, self._robot.config.persona, self._robot.time.now()
        held = [claim for part in robot.parts() for claim in await part.claims()]
        replays = [await part.replay(other_rules=replay) for part in (robot.picture, robot.narrative)]
        found, stores = await self._with_evidence(
            lambda known: (report.compose(known, held, persona), _stores(known.db, known.tally))
        )
        found |= {
            "name": persona.name,
            "time": now and now.isoformat(timespec="seconds"),
            "lived_days": round(robot.time.lived() / DAY_S, 4),
            "stores": [asdict(each) for each in (*stores, *(_accrued(each[0]) for each in replays))],
            "untrusted_tasks": self._untrusted_tasks(),
        }
        if replay:
            found["replay"] = [
                {"store": each.store, "rule": each.rule, "settled": each.settled}
                | {key: value for key, value in asdict(_accrued(each)).items() if key != "name"}
                for store in replays
                for each in store
            ]
        return found

    async def own_up(self, asked: Asked) -> str:
        """The verdict on one claim, in a few words for whoever is speaking."""
        robot, speaker, claim = self._robot, self._robot.company.speaker, claims.core()[asked]
        finding = await self._with_evidence(lambda known: known.weigh(claim))
        lived_s, discreet = robot.time.lived(), not speaker and robot.company.guest_near
        if asked is Asked.REMEMBERS:
            return await robot.store.read(
                lambda db: owning_up.remembers(db, finding, speaker, lived_s, discreet=discreet)
            )
        if asked is Asked.KNOWS:
            traits = sorted(await robot.picture.traits(speaker), key=lambda trait: -trait.confidence)
            settled = [each.first.text for each in traits if each.settled]
            return owning_up.knows(finding, settled, len(traits), discreet=discreet)
        [narrative] = await robot.narrative.replay(other_rules=False)
        applied = await robot.store.read(lambda db: amendments.every(db, amendments.Status.APPLIED))
        return owning_up.grows(finding, narrative.entries, len(applied))

    async def _with_evidence(self, use: Callable[[Evidence], T]) -> T:
        await self._robot.store.flush()
        return await self._robot.store.read(lambda db: use(report.evidence(db)))

    def _untrusted_tasks(self) -> list[str]:
        calibrations = {
            name: self._robot.models.judges.calibration(tasks.load(name)) for name in tasks.names()
        }
        return [name for name, each in calibrations.items() if not (each and each.trusted)]


def _accrued(figures: Figures) -> StoreFigures:
    flow = (figures.writes, figures.merges, figures.evictions, figures.entries)
    return StoreFigures.of(figures.store, *flow, figures.confidences, figures.retained)


def _stores(db: apsw.Connection, counted: Tally) -> list[StoreFigures]:
    """What is neither merged nor kept has been evicted, retired or erased."""

    def figures(name: str, new: int, merges: int, kept: int, confidences: list[float]) -> StoreFigures:
        new = max(new, kept)  # an import writes many at once
        return StoreFigures.of(name, new + merges, merges, new - kept, kept, confidences)

    def total(mechanism: str, *effects: str) -> int:
        return counted.total((mechanism, effect) for effect in effects)

    biases = [bias.strength for bias in log.every(db) if log.IMPORTANCE[bias.status]]
    beliefs = [belief.confidence for belief in book.beliefs(db)]
    held = len(beliefs) + total("beliefs", "dropped", "reverted", "blocked")
    facts = db.execute("SELECT count(*) FROM current_facts").get
    standing = sum(amendment.stands for amendment in amendments.every(db))
    return [
        figures("memories", total("memory", "remembered", "remembered (other)"), 0, memories.total(db), []),
        figures("facts", total("facts", "learnt"), total("facts", "confirmed", "corrected"), facts, []),
        figures("biases", total("biases", "detected"), total("biases", "merged"), len(biases), biases),
        figures("beliefs", held, max(0, total("beliefs", "shifted") - held), len(beliefs), beliefs),
        figures("amendments", total("soul", "staged"), 0, standing, []),
    ]
