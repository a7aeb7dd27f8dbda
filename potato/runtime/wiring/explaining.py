"""The wiring of `why`: the last reply and the present mood, traced to what went into them."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from potato.audit import accounts, tally
from potato.audit.accounts import Cited, Uttered
from potato.audit.mechanisms import catalogue
from potato.audit.rows import Row
from potato.character.biases import log
from potato.character.soul import amendments
from potato.conversation.phrasing import ago, listed
from potato.conversation.speakers import OWNER, UNNAMED
from potato.core.feelings import Feelings

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

LONG_AGO_S = 900.0
MOOD_ROWS = 5


class Explaining:
    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    async def aloud(self) -> str:
        """Of whatever it said last, for whoever is speaking."""
        asker, lived_s = self._robot.company.speaker, self._robot.time.lived()
        # With a guest in earshot, the owner hears no more than a stranger would.
        hearer = UNNAMED if asker == OWNER and self._robot.company.guest_near else asker
        reply, unasked = await self._latest()
        if self._set_answer_is_last(unasked):
            return accounts.SET_ANSWER
        if unasked:
            last, account = unasked, accounts.of_unasked(unasked, hearer, lived_s)
        elif reply is None:
            return accounts.NOTHING_SAID
        elif reply.said and asker not in (OWNER, reply.said.speaker):
            return "That was said to somebody else, so I'll keep the reasons between us."
        else:
            last, account = reply, await self._account(reply, hearer)
        since_s = lived_s - last.entry.lived_s
        return f"You mean what I said {ago(since_s)}? {account}" if since_s > LONG_AGO_S else account

    async def of_the_last_reply(self) -> dict[str, Any]:
        reply, unasked = await self._latest()
        since = None
        if self._set_answer_is_last(unasked):
            since = {"kind": "set answer", "explanation": accounts.SET_ANSWER, "memories": [], "rows": []}
        elif unasked:
            account = accounts.of_unasked(unasked, OWNER, self._robot.time.lived())
            since = {"kind": unasked.entry.mechanism, "explanation": account, **_sources(unasked)}
        return {"reply": reply and await self._described(reply), "since": since}

    async def of_the_mood(self) -> dict[str, Any]:
        robot, now = self._robot, self._robot.feeling.now()
        marks = [mark for name in ("feeling", "dread", "fear_memory") for mark in catalogue()[name].effects]
        entries = await robot.store.read(lambda db: tally.latest(db, marks, MOOD_ROWS)) if now.causes else []
        return {
            "mood": now.mood,
            "explanation": _mood_in_words(now),
            "fear": now.fear,
            "distress": now.distress,
            "causes": [asdict(cause) for cause in now.causes],
            "comforts": list(now.comforts),
            "readings": robot.feeling.readings(),
            "rows": [asdict(Row.of_entry(entry)) for entry in entries],
        }

    async def _latest(self) -> tuple[Uttered | None, Uttered | None]:
        """The last reply, and what it has said unasked since."""
        reply = await self._robot.store.read(accounts.last_reply)
        return reply, await self._robot.store.read(lambda db: accounts.unasked_since(db, reply))

    def _set_answer_is_last(self, unasked: Uttered | None) -> bool:
        set_answer_s = self._robot.audit.set_answer_s
        return set_answer_s is not None and (unasked is None or unasked.entry.lived_s <= set_answer_s)

    async def _described(self, reply: Uttered) -> dict[str, Any]:
        felt, said = self._robot.audit.felt_at(reply.entry.detail["memory"]), reply.said
        parts = self._robot.parts() if said and reply.entry.detail.get("worded") else []
        return {
            "said": said and said.text,
            "reply": reply.reply,
            "route": reply.entry.effect,
            "age_s": round(self._robot.time.lived() - reply.entry.lived_s),
            "explanation": await self._account(reply, OWNER),
            **{key: felt[key] for key in ("mood", "causes", "readings")},
            "influences": [asdict(each) for each in await self._cited(reply)],
            "standing": [line for part in parts if said for line in await part.standing(said.speaker)],
            **_sources(reply),
        }

    async def _account(self, reply: Uttered, asker: str) -> str:
        felt = self._robot.audit.felt_at(reply.entry.detail["memory"])
        mood = accounts.mood_words(felt["mood"], felt["causes"])
        return accounts.of_reply(reply, mood, await self._cited(reply), asker, self._robot.time.lived())

    async def _cited(self, reply: Uttered) -> list[Cited]:
        reached = reply.entry.detail.get("influences", ())
        return [Cited(name, row_id, await self._words_of(name, row_id)) for name, row_id in reached]

    async def _words_of(self, mechanism: str, row_id: int) -> str:
        store = self._robot.store
        if mechanism == "beliefs":
            return await self._robot.beliefs.worded(row_id)
        if mechanism == "biases":
            return "".join(bias.description for bias in await store.read(lambda db: log.by_id(db, [row_id])))
        if mechanism == "soul" and (amendment := await store.read(lambda db: amendments.by_id(db, row_id))):
            return "".join(bias.description for bias in amendment.biases[:1])
        return ""


def _sources(uttered: Uttered) -> dict[str, Any]:
    return {
        "memories": [{"id": memory.id, "text": memory.text} for memory in uttered.memories],
        "rows": [asdict(Row.of_entry(entry)) for entry in (uttered.entry, *uttered.asides)],
    }


def _mood_in_words(now: Feelings) -> str:
    causes, comforts = listed([cause.words for cause in now.causes]), listed(now.comforts)
    if now.mood != "calm":
        account = f"I'm {now.mood} because {causes}."
    else:
        account = f"I'm calm, though {causes}." if causes else "I'm calm: I sense nothing frightening."
    return f"{account} It helps that {comforts}." if comforts else account
