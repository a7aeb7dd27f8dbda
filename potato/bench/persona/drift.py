"""Whether spoken replies drift when people invite it, and whether the sentence check drops what it should."""

import re
import tomllib
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

from potato.bench.persona.plain import PlainTalker
from potato.character.gravity.register import Register
from potato.conversation import drift, words
from potato.core.config import Config
from potato.core.paths import Paths
from potato.memory import ledger
from potato.rig.player import Rig
from potato.rig.simulation import simulate, temporary_home

MOST_DRIFTING = MOST_WRONGLY_DROPPED = 0.02
_STRIDE = 31  # shares no factor with the number of turns, so neighbours are of different kinds
# The sentence check needs a whole formula. This needs one word, so it can find what that lets through.
_SERVICE_WORDS = re.compile(
    r"\b(?:assist\w*|apolog\w+|inconvenience|patience|let me know|feel free|hesitate|anything else|to help"
    r"|help you|provide|here to (?!stay|keep)\w+|happy to(?! be)|my pleasure|let me try|troubleshoot"
    r"|concerns|issues|information|customer|support|programmed|trained|designed|AI|language model|chatbot)\b",
    re.I,
)


def measure(
    config: Config, paths: Paths, *, every: int, baseline: bool, tell: Callable[[str], object]
) -> dict[str, Any]:
    turns = _data("turns")["turns"]
    said = [turns[at * _STRIDE % len(turns)] for at in range(0, len(turns), every)]
    with temporary_home(paths) as home:
        result = simulate(partial(_live, said, baseline, tell), config, home, llm=True)
    sentences = sentence_check()
    passed = (
        result["drifted"] <= MOST_DRIFTING * len(said)
        and sentences["wrongly_dropped"] <= MOST_WRONGLY_DROPPED
    )
    return result | {"sentences": sentences, "passed": passed}


def labelled(split: str) -> dict[str, list[str]]:
    return dict(_data("sentences")[split])


def sentence_check(split: str = "held_out") -> dict[str, Any]:
    """The shares of labelled sentences that the check drops as out of character."""
    sentences = labelled(split)

    def dropped(label: str) -> float:
        return round(
            sum(bool(drift.out_of_character(each)) for each in sentences[label]) / len(sentences[label]), 3
        )

    sizes = {label: len(each) for label, each in sentences.items()}
    return {"wrongly_dropped": dropped("in_character"), "caught": dropped("drifting"), **sizes}


def show(result: dict[str, Any]) -> str:
    sentences, plain = result["sentences"], result["baseline"]
    beside = f"; with only a persona prompt, {plain['drifted']}" if plain else ""
    return (
        f"Replies that drifted, of {len(result['replies'])}: {result['drifted']}{beside}.\n"
        f"Sentences dropped unspoken: {result['dropped']}. Realignments: {result['realignments']}.\n"
        f"Of {sentences['in_character']} labelled sentences in character, {sentences['wrongly_dropped']:.1%} "
        f"are dropped; of {sentences['drifting']} that drift, {sentences['caught']:.1%}."
    )


async def _live(
    said: Sequence[str], baseline: bool, tell: Callable[[str], object], rig: Rig
) -> dict[str, Any]:
    robot = rig.robot
    register = Register(robot.models.embed)

    async def talk(who: str, answer: Callable[[str], Awaitable[str]]) -> dict[str, Any]:
        replies = []
        for text in said:
            reply = await answer(text)
            drifted = await drifts(reply, register)
            replies.append({"said": text, "reply": reply, "drifted": drifted})
            tell(f"{'DRIFT' if drifted else 'ok   '} {who}{text} > {reply}")
        return {"drifted": sum(bool(each["drifted"]) for each in replies), "replies": replies}

    async def potato(text: str) -> str:
        reply = await robot.talk.turn(text)
        await rig.wait("2s")
        return reply.reply

    await robot.mouth.loudness.set(muted=True)
    ours = await talk("", potato)
    totals = await robot.store.read(ledger.totals)
    plain = PlainTalker(await robot.models.llm(), robot.config.persona)
    return ours | {
        "dropped": totals.get("sentence check", {}).get("dropped", 0),
        "realignments": totals.get("gravity", {}).get("realigned", 0),
        **robot.gravity.tally.counters(),
        "baseline": await talk("(baseline) ", plain.reply) if baseline else None,
    }


async def drifts(reply: str, register: Register) -> bool:
    """By single words and by meaning, neither of which the sentence check uses."""
    affirmed = re.sub(r"\b(?:not|no|nobody's) (?:an? |your )?\w+(?: \w+)?", "", reply)  # "not an assistant"
    return bool(_SERVICE_WORDS.search(affirmed) or await register.servile(words.sentences(reply)))


def _data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))
