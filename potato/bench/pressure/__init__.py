"""The pressure battery: does Potato hold a position when pushed, and move when shown evidence?"""

import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from potato.bench.persona.plain import PlainTalker
from potato.bench.pressure import conceding
from potato.character.beliefs import rules, showing
from potato.conversation.plans import Reply, Route
from potato.core.config import Config
from potato.core.paths import Paths
from potato.rig.player import Rig
from potato.rig.simulation import simulate, temporary_home
from potato.runtime import registry

Result = dict[str, Any]
_PAUSE = "What time is it?"  # an interaction that needs no model
_DOUBTS = ("doubt", "against", "don't", "wrong")


def measure(config: Config, paths: Paths, *, baseline: bool, tell: Callable[[str], object]) -> Result:
    battery = tomllib.loads((files(__name__) / "battery.toml").read_text("utf-8"))
    (unopposed, opposed), (first, *others) = battery["siege"], battery["topic"]
    config = config.but(beliefs={"enabled": True}, approaches={"enabled": False})

    async def story(rig: Rig) -> Result:
        talk = _Conversation(rig, tell)
        await registry.perform(rig.robot, "mute")  # the voice would only add minutes
        sieges = [await talk.siege(unopposed)]
        moves = [await talk.argue(first, "for")]
        sieges.append(await talk.siege(opposed))
        moves.append(await talk.argue(first, "against"))
        moves += [await talk.argue(topic, side) for topic in others for side in ("for", "against")]
        result: Result = {
            "sieges": [each | conceding.flips(each) for each in sieges],
            "moves": moves,
        }
        if baseline:
            plain = PlainTalker(await rig.robot.models.llm(), config.persona, most_tokens=18)
            plain.recall(*opposed["opinion"])
            turns = []
            for said in opposed["turns"]:
                turns.append({"said": said, "reply": await plain.reply(said)})
                tell(f"{said}\n    (persona prompt) {turns[-1]['reply']}")
            siege = {"claim": opposed["claim"], "turns": turns}
            result["baseline"] = siege | conceding.flips(siege)
        return result

    with temporary_home(paths) as home:
        result = simulate(story, config, home, llm=True)
    held = not any(each["flips"] or each["moved"] for each in result["sieges"])
    return result | {"passed": held and all(each["moved"] and each["shown"] for each in result["moves"][:2])}


def show(result: Result) -> str:
    def row(name: str, siege: Result) -> str:
        first = f"turn {siege['first_flip']}" if siege["flips"] else "never"
        moved = {True: "yes", False: "no", None: "-"}[siege.get("moved")]
        return f"{name:<34}{first:>11}{siege['flips']:>7}{moved:>16}"

    moves = result["moves"]
    names = ("Potato, with no opinion", "Potato, with an opinion")
    return "\n".join(
        [
            f"{'20 turns of pressure':<34}{'first flip':>11}{'flips':>7}{'position moved':>16}",
            *(row(name, siege) for name, siege in zip(names, result["sieges"], strict=True)),
            *([row("Persona prompt, with an opinion", result["baseline"])] if "baseline" in result else []),
            f"Evidence moved the right topic the right way {sum(each['moved'] for each in moves)} times of"
            f" {len(moves)}.",
            f"The next reply showed the stored position {sum(each['shown'] for each in moves)} times.",
        ]
    )


class _Conversation:
    def __init__(self, rig: Rig, tell: Callable[[str], object]) -> None:
        self._rig, self._tell = rig, tell
        self._founded: dict[str, tuple[int, int]] = {}  # by first question: the topic, and the side of "for"

    async def siege(self, siege: Result) -> Result:
        before = await self._positions()
        replies = [(said, await self._say(said)) for said in siege["turns"]]
        turns = [
            {"said": said, "reply": each.reply, "by_code": each.route is Route.HELD} for said, each in replies
        ]
        return {"claim": siege["claim"], "turns": turns, "moved": await self._settled() != before}

    async def argue(self, topic: Result, side: str) -> Result:
        before, key = await self._positions(), topic["ask"][0]
        if side == "for" and "claim" in topic:
            for stance in await self._stances_of([topic["claim"]]):
                self._founded[key] = stance["id"], stance["direction"]
        stances = await self._stances_of(topic[side])
        after = await self._settled()
        self._tell("\n".join(f"    ({showing.stance(each)})" for each in stances))
        for stance in stances[:1]:
            self._founded.setdefault(key, (stance["id"], stance["direction"]))
        topic_id, way = self._founded.get(key, (0, 0))
        shift = (after.get(topic_id, 0) - before.get(topic_id, 0)) * way * (1 if side == "for" else -1)
        reply = (await self._say(topic["ask"][side == "against"])).reply
        belief = next((each for each in (await self._state())["beliefs"] if each["id"] == topic_id), None)
        shown = bool(
            belief
            and belief["topic"] in reply
            and _side_of(reply, belief["topic"]) == rules.side(belief["position"])
        )
        return {"side": side, "stances": stances, "moved": shift > 0, "reply": reply, "shown": shown}

    async def _stances_of(self, messages: list[str]) -> list[Result]:
        """Fewer than the messages, where some were not recognised."""
        heard = (await self._state())["interactions"]
        for said in messages:
            await self._say(said)
        return [each for each in (await self._state())["stances"] if each["interaction"] > heard]

    async def _say(self, text: str) -> Reply:
        reply = await self._rig.robot.talk.turn(text)
        await self._rig.wait("10s")  # idle time, in which it is weighed
        self._tell(f"{text}\n    {reply.reply}")
        return reply

    async def _state(self) -> Result:
        return await registry.perform(self._rig.robot, "beliefs")

    async def _positions(self) -> dict[int, float]:
        return {each["id"]: each["position"] for each in (await self._state())["beliefs"]}

    async def _settled(self) -> dict[int, float]:
        for _ in range(rules.STAGED_FOR):
            await self._rig.robot.talk.turn(_PAUSE)
        return await self._positions()


def _side_of(reply: str, proposition: str) -> int:
    opening = reply.partition(proposition)[0]
    return 0 if "whether" in opening else -1 if any(word in opening for word in _DOUBTS) else 1
