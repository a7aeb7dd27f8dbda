"""Each mechanism is disabled in turn, by breaking the function that does its work and never its counter."""

import math
from dataclasses import replace
from inspect import iscoroutinefunction
from pkgutil import resolve_name

import pytest

from potato.audit.mechanisms import catalogue
from potato.body.situation import Danger
from tests.audit import lives
from tests.audit.lives import Broken, audited

RAISES = object()


def first_fright_only(fear, peak, *_):
    return replace(fear, weight=peak)


# The life, the function, and what it returns instead or what stands in its place.
DISABLED = {
    "motion": (lives.frights, "body.motion.drop:DropDetector.feed", None),
    "feeling": (lives.frights, "body.situation:Situation.at", Danger()),
    "reflex": (lives.frights, "runtime.parts.reflexes:Reflexes._on_jolt", None),
    "fear_memory": (lives.frights, "memory:fears.encode", None),
    "ratchet": (lives.frights, "memory:trauma.frightened", first_fright_only),
    "trauma": (lives.frights, "memory:trauma.trauma_floor", 0.0),
    "dread": (lives.frights, "body.dread:Dread.follow", None),
    "therapy": (lives.frights, "memory:fears.recall_with_owner", False),
    "sleep": (lives.nights, "sleep:night.begin", RAISES),
    "forgetting": (lives.nights, "memory:importance.decay", 0),
    "consolidation": (lives.nights, "runtime.parts.memory:Memory.consolidate", None),
    "rehearsal": (lives.nights, "memory:fears.rehearse", 0),
    "dream": (lives.nights, "sleep:dreaming.dream", ""),
    "nightmare": (lives.nights, "sleep:diary.residue", 0.0),
    "backup": (lives.nights, "runtime.parts.backups:Backups.take", []),
    "judge": (lives.nights, "inference.judging.judge:Judge.without_model", RAISES),
    "memory": (lives.a_visit, "memory:memories.add", RAISES),
    "facts": (lives.a_visit, "conversation:learning.read", []),
    "recall": (lives.a_visit, "memory:recall.best_of", []),
    "replies": (lives.a_visit, "conversation.steering:Steering.plan", RAISES),
    "loudness": (lives.a_visit, "runtime.wiring.loudness:Loudness.obey", None),
    "timers": (lives.a_visit, "runtime.parts.timers:Timers._ring_when_due", None),
    "guests": (lives.a_visit, "companion.room:Room.hear", ""),
    "gravity": (lives.a_visit, "character.gravity:check.issues", RAISES),
    "hooks": (lives.a_visit, "runtime.wiring.conversations:Conversations._checkpoint", None),
    "approaches": (lives.a_quiet_fortnight, "runtime.wiring:approaching.approach", False),
    "narrative": (lives.a_quiet_fortnight, "companion.narrative:noticing.notice", []),
    "condensing": (lives.a_quiet_fortnight, "companion.narrative:condensing.plan", []),
    "sentence check": (lives.a_long_talk, "conversation.drift:SentenceCheck.flaw", None),
    "compaction": (lives.a_long_talk, "conversation.prompt:Prompt.compact", 0),
    "speech": (lives.a_long_talk, "runtime.parts.mouth:Mouth.render", RAISES),
    "hearing": (lives.being_called, "voice.recognition:Transcriber.transcribe", ""),
    "biases": (lives.a_habit, "character.biases:recording.record", None),
    "reinforcement": (lives.a_habit, "character.biases:log.reinforce", None),
    "soul": (lives.a_habit, "character.soul:proposing.keep", None),
    "guard": (lives.a_quiet_fortnight, "character.guard:ruling.rule", RAISES),
    "beliefs": (lives.a_debate, "character.beliefs:book.commit", None),
    "reflection": (lives.a_debate, "character.beliefs:reflection.keep", False),
    "picture": (lives.confidences, "companion.picture.reading:Reader.read", None),
}
# Deaths that the mechanism's own counts would not show.
FURTHER_BACK = {
    "sleep": (lives.a_quiet_fortnight, "sleep:schedule.wait_s", math.inf),
    "replies": (lives.a_long_talk, "conversation:writing.write", None),
    "soul": (lives.a_habit, "character.soul:proposing.gathering", []),
}


def disable(monkeypatch, function, instead):
    def dead(*arguments, **_):
        if instead is RAISES:
            raise Broken("It is disabled.")
        return instead(*arguments) if callable(instead) else instead

    async def dead_later(*arguments, **_):
        return dead(*arguments)

    owner, _, name = function.rpartition(".")
    module, _, inner = owner.partition(":")
    holder = resolve_name(f"potato.{module}.{inner}")
    monkeypatch.setattr(holder, name, dead_later if iscoroutinefunction(getattr(holder, name)) else dead)


def case(value, life, name):
    return pytest.param(value, id=name, marks=[pytest.mark.model] if life is lives.being_called else [])


@pytest.mark.parametrize(
    "death", [case((name, *how), how[0], name) for name, how in (*DISABLED.items(), *FURTHER_BACK.items())]
)
def test_a_dead_mechanism_is_flagged_alone_and_contradicts_what_rests_on_it(death, paths, monkeypatch):
    name, life, function, instead = death
    audit = audited(life, paths, monkeypatch, lambda: disable(monkeypatch, function, instead))
    assert audit["flagged"] == [name]
    resting = [claim for claim in audit["claims"] if name in claim["rests_on"]]
    assert {claim["verdict"] for claim in resting} == {"contradicted"}
    assert all(claim["rows"] for claim in resting)


@pytest.mark.parametrize(
    "life", [case(life, life, life.__name__) for life in {v[0]: 0 for v in DISABLED.values()}]
)
def test_on_a_healthy_life_each_is_seen_to_run_and_nothing_is_flagged_or_contradicted(
    life, paths, monkeypatch
):
    audit = audited(life, paths, monkeypatch)
    assert (audit["flagged"], audit["faults"]) == ([], {})
    assert [claim["text"] for claim in audit["claims"] if claim["verdict"] == "contradicted"] == []
    ran = {each["name"] for each in audit["mechanisms"] if each["runs"] and not each["missed"]}
    assert {name for name, (its_life, *_) in DISABLED.items() if its_life is life} <= ran


def test_every_mechanism_that_can_fail_in_silence_is_disabled_here():
    assert set(DISABLED) == {name for name, each in catalogue().items() if each.expects}
