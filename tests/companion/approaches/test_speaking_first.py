"""When Potato speaks first, in the real supervisor."""

import asyncio
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from potato.companion.approaches import wondering
from potato.conversation import writing
from potato.core.events import Announced
from potato.memory import ledger
from potato.rig.simulation import simulate
from potato.runtime.jobs import Jobs
from potato.runtime.parts.approaches import Approaches
from tests.support import config, operate

INSTRUMENTS = "cello oboe harp tuba flute banjo viola organ sitar lute fiddle bugle piano zither"
INTERESTS = [f"I play the {each}." for each in INSTRUMENTS.split()]


@pytest.fixture
def life(paths):
    """Runs `story(rig, said)` from Monday at nine. `said` fills with (minute, text) for each approach."""

    def run(story, llm=False, hour=9, **tables):
        async def listened_to(rig):
            said = []
            rig.robot.watchers.on(Announced, lambda each: said.append((rig.elapsed_s // 60, each.text)))
            await story(rig, said)
            assert not rig.robot.faults.active
            return said

        start = datetime(2027, 3, 1, hour, tzinfo=UTC)
        return simulate(listened_to, config(**tables), paths, start=start, llm=llm)

    return run


async def told_yesterday(rig, *lines):
    for line in lines:
        await rig.do(say=line)
    await rig.wait("24h")


async def rows(rig, effect="spoke"):
    entries = await rig.robot.store.read(lambda db: ledger.latest(db, 99, "approaches"))
    return [entry.detail for entry in entries[::-1] if entry.effect == effect]


def held_by(rig):
    return rig.robot.status()["speaking_first"]["held_by"]


@pytest.mark.parametrize(
    ("news", "spoken_to"),
    [
        ("There's been a death in the family.", False),
        ("I'm going through a divorce.", False),
        ("I feel so lonely.", False),
        ("My phone died.", True),
    ],
)
def test_it_makes_no_small_talk_after_bad_news(life, news, spoken_to):
    async def story(rig, said):
        await rig.do(faces=["owner"], say=news)
        await rig.wait("3h")

    assert bool(life(story)) is spoken_to


def test_it_waits_five_minutes_after_talk_and_small_talk_waits_ten(life):
    async def story(rig, said):
        await told_yesterday(rig, "I play the cello.")
        for _ in range(2):
            await rig.do(faces=["owner"], say="Hm.")
            await rig.wait("30m")
        assert [row["reason"] for row in await rows(rig)] == ["callback", "first word"]

    [(callback_at, _), (small_talk_at, _)] = life(story, approaches={"rest_minutes": 0})[:2]
    assert 5 <= callback_at - 1440 <= 8 and small_talk_at - callback_at >= 10


def test_it_considers_at_most_every_three_minutes_and_never_in_an_empty_or_settled_room(life, monkeypatch):
    at_s, consider = [], Approaches._consider

    async def watched(self):
        at_s.append(self.robot.clock.monotonic())
        return await consider(self)

    monkeypatch.setattr(Approaches, "_consider", watched)

    async def story(rig, said):
        await told_yesterday(rig, *INTERESTS[:5])
        at_s.clear()
        await rig.wait("3d")
        assert not at_s and not said
        for _ in range(30):
            await rig.do(faces=[])
            await rig.do(faces=["owner"])
            await rig.wait("20s")
        await rig.wait("5h")
        assert min(later - earlier for earlier, later in pairwise(at_s)) >= 180
        assert len(said) == 3 and held_by(rig) == "three unanswered"
        at_s.clear()
        await rig.wait("3d")
        assert not at_s

    life(story)


def test_three_unanswered_approaches_stop_it_across_a_restart_until_it_is_spoken_to(life):
    async def story(rig, said):
        await told_yesterday(rig, *INTERESTS[:6])
        await rig.do(faces=["owner"])
        await rig.wait("5h")
        await rig.do(restart=True)
        await rig.wait("3h")
        assert [minute - 1440 for minute, _ in said] == [0, 60, 180]
        await rig.do(say="Sorry, I was miles away.")
        await rig.wait("10m")
        assert len(said) == 4

    life(story)


def test_the_three_triggers_take_turns(life):
    async def story(rig, said):
        await rig.do(drop=0.45)
        await told_yesterday(rig, "I play the cello.", "I love astronomy.")
        await told_yesterday(rig, "I'm knitting a scarf.", "I'm restoring a dinghy.")
        said.clear()
        for _ in range(4):
            await rig.do(faces=["owner"])
            await rig.wait("1m")
            await rig.do(faces=[], say="Be louder.")  # an answer that leaves no memory
            await rig.wait("40m")
        found = [(row["trigger"], row["reason"]) for row in await rows(rig)]
        conversation, memory = ("last conversation", "callback"), ("memory", "callback")
        assert found == [conversation, memory, ("thought", "new topic"), conversation]
        assert "falling" in said[2][1]

    life(story)


def test_no_more_than_twelve_candidates_are_made_in_a_day(life):
    async def story(rig, said):
        await told_yesterday(rig, *INTERESTS)
        await rig.do(faces=["owner"])
        for _ in range(20):
            await rig.do(say="Be louder.")
            await rig.wait("10m")
        assert len(said) == 12 and held_by(rig) == "no candidates left"

    life(story, approaches={"rest_minutes": 0})


def test_a_goodbye_and_quiet_hours_hold_it_for_as_long_as_they_last(life):
    async def story(rig, said):
        await rig.do(faces=["owner"], say="I play the cello. Bye now.")
        await rig.wait("59m")
        assert held_by(rig) == "conversation closed"
        await rig.wait("13h")

    evening, morning = (minute for minute, _ in life(story, hour=20))
    assert evening == 60 and morning >= 11 * 60


def test_it_does_not_bring_up_what_its_last_turns_were_about(life, monkeypatch):
    monkeypatch.setattr(writing, "instead", lambda *_: "A cello is only a fat violin.")

    async def story(rig, said):
        await told_yesterday(rig, "I play the cello.")
        await rig.do(faces=["owner"], say="Hm.")
        await rig.wait("5h")
        assert not any("cello" in text for _, text in said)
        await rig.wait("7h")
        assert any("cello" in text for _, text in said)

    life(story)


@pytest.mark.parametrize(
    ("request_", "minutes"),
    [
        ("Be quiet.", 240),
        ("Potato, leave me alone please", 240),
        ("be quiet for two hours", 120),
        ("Don't disturb me until 11:30.", 150),
        ("Stop.", 10),
        ("It's so quiet here.", 10),
    ],
)
def test_be_quiet_holds_for_hours_across_a_restart_and_then_ends(life, request_, minutes):
    async def story(rig, said):
        await rig.do(faces=["owner"], say=request_)
        await rig.wait("1m")
        await rig.do(restart=True)
        await rig.wait("5h")
        assert not rig.robot.mouth.loudness.muted

    assert minutes <= life(story)[0][0] <= minutes + 10


@pytest.mark.parametrize("words", ["You can talk again.", "No need to be quiet any more."])
def test_a_rebuff_hushes_it_and_the_owner_can_let_it_off(life, words):
    async def story(rig, said):
        await told_yesterday(rig, *INTERESTS[:2])
        await rig.do(faces=["owner"])
        await rig.wait("30s")
        assert "4 hours" in (await rig.robot.talk.turn("Not now.")).reply
        await rig.wait("2h")
        assert len(said) == 1 and (await rig.robot.talk.turn("What time is it?")).reply.count("11")
        await rig.do(say=words)
        await rig.wait("10m")
        assert len(said) == 2

    life(story)


@pytest.mark.parametrize("why", ["turned off", "muted", "time not trusted"])
def test_it_is_silent_when_turned_off_muted_or_unsure_of_the_time(life, why):
    async def story(rig, said):
        rig.robot.clock.is_synced = why != "time not trusted"
        await operate(rig.robot, "mute", state="on" if why == "muted" else "off")
        await rig.do(faces=["owner"])
        await rig.wait("2h")
        assert held_by(rig) == why

    assert not life(story, approaches={"enabled": why != "turned off"})


@pytest.mark.parametrize(("last_words", "approaches"), [("Hm.", 1), ("See you later.", 0)])
def test_with_no_camera_it_tries_once_soon_after_talk_and_never_after_a_goodbye(life, last_words, approaches):
    async def story(rig, said):
        await rig.do(unplug="camera")
        await rig.wait("1h")
        await rig.do(say=last_words)
        await rig.wait("2d")

    said = [each for each in life(story) if "camera" not in each[1]]
    assert [70 <= minute <= 75 for minute, _ in said] == [True] * approaches


@pytest.mark.parametrize("faces", [["friend"], ["owner", "friend"], ["owner", "stranger"]])
def test_nothing_of_the_owners_is_brought_up_until_a_guest_is_well_gone(life, faces):
    async def story(rig, said):
        await told_yesterday(rig, "I play the cello.")
        await rig.do(faces=faces)
        await rig.wait("3h")
        await rig.do(faces=["owner"])
        await rig.wait("29m")
        assert not any("cello" in text for _, text in said)
        await rig.wait("6h")
        assert any("cello" in text for _, text in said)

    life(story)


def test_the_answer_is_understood_and_erasing_the_memory_leaves_nothing_of_the_approach(life, paths):
    async def story(rig, said):
        await told_yesterday(rig, "My sister is called Marzipan.", "What time is it?")
        await rig.do(faces=["owner"])
        await rig.wait("30s")
        assert said[0][1] == "You told me your sister is called Marzipan. How is Marzipan these days?"
        assert "Marzipan" in str((await operate(rig.robot, "why"))["since"])
        await rig.do(say="She lives in Oslo now.")
        assert "Oslo" in (await rig.robot.talk.turn("Where does my sister live?")).reply
        await operate(rig.robot, "memory forget", ids=[1])
        await asyncio.sleep(1)
        assert not [
            file for file in paths.state.glob("store.db*") if b"marzipan" in file.read_bytes().lower()
        ]

    life(story)


@pytest.mark.model
def test_the_real_model_grows_curious_while_idle_and_only_a_fit_question_is_asked(life, monkeypatch):
    written, question = [], wondering.question

    async def watched(llm, interest):
        written.append(await question(llm, interest))
        return written[-1]

    monkeypatch.setattr(wondering, "question", watched)
    add = Jobs.add
    monkeypatch.setattr(Jobs, "add", lambda jobs, job: job.name == "wondering" and add(jobs, job))

    async def story(rig, said):
        await rig.robot.memory.remember("I love penguins.")
        await rig.wait("1h")
        await rig.do(faces=["owner"])
        await rig.wait("1m")

    [(_, asked)] = life(story, llm=True)
    assert len(written) == 1 and written[0]
    assert (written[0] in asked) == wondering.is_fit(written[0], "I love penguins", ())
