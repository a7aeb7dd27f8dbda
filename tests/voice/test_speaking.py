import asyncio
from difflib import SequenceMatcher

import numpy as np
import pytest
import soundfile

from potato.bench.room import Room
from potato.core.clock import SystemClock
from potato.core.errors import BadInput, PotatoError
from potato.core.events import Activity, ActivityChanged, Announced, Fault
from potato.voice.card import SoundError
from potato.voice.cleaner import Piece, clean
from potato.voice.sounds import yelp
from tests.support import collect, live, operate, potato_json

pytestmark = pytest.mark.model
DEAF = {"hearing": {"enabled": False}}
LONG = "I am a potato, and I like warm soil. " * 12


def seconds(path):
    return soundfile.info(path).duration


def test_the_first_clause_is_heard_before_the_rest_is_written_and_no_gap_follows(talking):
    async def story(robot, room):
        shown = collect(robot, ActivityChanged)
        await asyncio.sleep(2)
        speech = robot.mouth.begin()
        speech.add(Piece("Good morning to you,", ends_sentence=False))
        await asyncio.sleep(0.4)
        early = room.runs(0, gap_s=0.3)
        for text, last in [("my dear", False), ("old friend.", True), ("It is warm.", True)]:
            speech.add(Piece(text, last))
            await asyncio.sleep(0.3)
        return early, await speech.finish(), room.runs(0, gap_s=0.3), shown

    early, spoken, runs, shown = talking(story, room={}, settings=DEAF)
    assert early[0].start < 2.2
    assert spoken == "Good morning to you, my dear old friend. It is warm."
    assert len(runs) == 1 and runs[0].end > early[0].end + 1
    assert [event.activity for event in shown] == [
        Activity.THINKING,
        Activity.SPEAKING,
        Activity.THINKING,
        Activity.IDLE,
    ]


def test_a_speaker_that_swallows_its_first_second_loses_no_word(talking):
    class Sleepy(Room):
        woken = 0

        def write(self, mono):
            now = self._clock.monotonic()
            if now > self._played_until + 0.5 or not self.woken:
                self.woken, self.deaf_until = self.woken + 1, now + 0.999
            assert not (mono.any() and max(now, self._played_until) < self.deaf_until), "swallowed"
            super().write(mono)

    async def story(robot, room):
        waits = []
        for pause_s in (0, 5, 120):
            await asyncio.sleep(pause_s)
            asked_at = robot.clock.monotonic()
            await robot.mouth.say("Hello.")
            waits.append(room.runs(asked_at, 0.3)[0].start - asked_at)
        return waits, room.woken, robot.faults.active

    waits, woken, faults = talking(story, room={}, card=Sleepy, settings=DEAF)
    assert waits == pytest.approx([1, 0, 1], abs=0.12)
    assert woken == 2 and "speaker" not in faults


def test_a_yelp_cuts_ahead_and_a_hush_keeps_only_what_was_said(talking):
    """In real time, since a card takes sound only as fast as it plays it."""

    async def story(robot, room):
        saying = asyncio.create_task(robot.mouth.say(LONG))
        while len(room.played) < 25:
            await asyncio.sleep(0.02)
        robot.mouth.yelp()
        while not any(len(samples) == len(yelp().at(room.rate_hz)) for _, samples in room.played):
            await asyncio.sleep(0.02)
        robot.mouth.hush()
        blocks = len(room.played)
        spoken = await saying
        await asyncio.sleep(0.7)
        return spoken, len(room.played) - blocks

    spoken, blocks_after = talking(
        story, room={}, clock=SystemClock(), settings=DEAF | {"voice": {"lead_in_s": 0}}
    )
    assert spoken.startswith("I am") and LONG.startswith(spoken) and len(spoken) < len(LONG) / 2
    assert blocks_after <= 1


def test_the_yelp_needs_no_model(paths):
    async def story(robot):
        announced = collect(robot, Announced)
        robot.mouth.yelp()
        await asyncio.sleep(0.01)
        return announced

    assert live(story) == [Announced("Eek!")]
    (file,) = paths.speech.iterdir()
    assert np.abs(soundfile.read(file)[0]).max() > 0.2


def test_fear_quickens_speech(talking):
    async def story(robot):
        text = "The floor is a long way down from here."
        calm = await operate(robot, "speak", text=text)
        robot.feeling.leak(0.8)
        await asyncio.sleep(1)
        return seconds(calm["file"]), seconds((await operate(robot, "speak", text=text))["file"])

    calm_s, afraid_s = talking(story)
    assert afraid_s < 0.93 * calm_s


def test_only_the_latest_files_are_kept_and_the_owners_are_left(talking, tmp_path):
    (tmp_path / "speech-day.wav").touch()

    async def story(robot):
        for _ in range(4):
            await robot.mouth.say("Hi.")

    talking(story, audio_out=tmp_path, settings={"voice": {"keep_wavs": 2}})
    assert sorted(path.stem for path in tmp_path.iterdir()) == [
        "speech-000003",
        "speech-000004",
        "speech-day",
    ]


def test_forgetting_deletes_the_recordings_of_its_speech(talking, paths):
    async def story(robot):
        memory_id = await robot.memory.remember("The code is 1234.")
        await robot.mouth.say("The code is 1234.")
        before = list(paths.speech.iterdir())
        await robot.memory.forget([memory_id])
        return before

    assert talking(story) and not list(paths.speech.iterdir())


def test_a_lost_speaker_is_said_once_and_used_again_when_it_is_back(talking, paths):
    class Loose(Room):
        plugged = True

        def speaker(self, name):
            self.write(np.zeros(0, np.int16))
            return self

        def write(self, mono):
            if not self.plugged:
                raise SoundError("It is gone.")
            super().write(mono)

    async def story(robot, room):
        announced = collect(robot, Announced)
        await asyncio.sleep(1)
        room.plugged = False
        await asyncio.sleep(45)
        await robot.mouth.say("Hello.")
        while_gone = robot.status()["speaker"], len(list(paths.speech.iterdir())), len(room.played)
        room.plugged = True
        await asyncio.sleep(11)
        await robot.mouth.say("Hello.")
        return announced, while_gone, robot.status()["speaker"], room.played

    announced, while_gone, speaker, played = talking(story, room={}, card=Loose, settings=DEAF)
    assert ["no speaker" in event.text for event in announced] == [True, False, False]
    assert while_gone == (None, 2, 0)
    assert speaker == "emulated" and played


def test_a_fault_is_said_aloud_once(talking, paths):
    async def story(robot):
        for _ in range(3):
            robot.faults.report(Fault("light", "No answer.", aloud="My eye is loose."))
            await asyncio.sleep(5)

    talking(story)
    assert len(list(paths.speech.iterdir())) == 1


def test_volume_and_mute_work_by_word_and_by_command_and_last(talking, paths):
    async def peak(robot):
        file = (await operate(robot, "speak", text="Hello."))["file"]
        return file and np.abs(soundfile.read(file)[0]).max()

    async def first(robot):
        usual = await peak(robot)
        await robot.talk.turn("Could you speak more quietly, please?")
        assert await peak(robot) < 0.7 * usual
        await robot.talk.turn("Mute yourself.")

    async def after_a_restart(robot):
        assert await operate(robot, "volume") == {"volume": 55, "muted": True}
        assert await peak(robot) is None
        assert "9" in (await robot.talk.turn("What time is it?")).reply
        await operate(robot, "mute", state="off")
        assert await peak(robot)
        assert await operate(robot, "volume", level="90%") == {"volume": 90, "muted": False}
        with pytest.raises(BadInput, match="not a volume"):
            await operate(robot, "volume", level="101")

    talking(first)
    talking(after_a_restart)


def test_a_typed_stop_cuts_speech_short(talking):
    async def story(robot, room):
        saying = asyncio.create_task(robot.mouth.say(LONG))
        await asyncio.sleep(2.5)
        await robot.talk.turn("Be quiet!")
        return await saying

    spoken = talking(story, room={}, settings=DEAF)
    assert LONG.startswith(spoken) and 3 <= len(spoken.split()) <= 7


def test_without_its_voice_it_still_answers_in_text_and_says_why(talking, tmp_path):
    async def story(robot):
        reply = (await robot.talk.turn("What time is it?")).reply
        with pytest.raises(PotatoError, match="gone"):
            await operate(robot, "speak", text="Hello.")
        return reply, robot.faults.active

    reply, faults = talking(
        story, settings={"models": {"llm": "absent.gguf", "voice": str(tmp_path / "gone.onnx")}}
    )
    assert "9" in reply and "gone.onnx" in faults["voice"].problem


@pytest.mark.parametrize(
    ("text", "cause"), [(" ", "nothing to say"), ("a" * 8001, "8,001 characters")], ids=str.isspace
)
def test_speak_refuses_no_text_and_too_much(text, cause):
    with pytest.raises(BadInput, match=cause):
        live(lambda robot: operate(robot, "speak", text=text))


def test_the_speak_command_writes_the_cleaned_words(tmp_path):
    out = tmp_path / "out.wav"
    text = "*sighs* Dr. Lee comes at 9 a.m. sharp. **Feed** the cat 🥔"
    assert potato_json("speak", text, "--out", out)["utterances"] == [
        "Dr. Lee comes at 9 a.m. sharp.",
        "Feed the cat",
    ]
    heard = potato_json("sense", out)["transcript"]
    # Piper says it a little differently each time, so Whisper's words vary.
    assert SequenceMatcher(None, heard.lower(), clean(text).lower()).ratio() > 0.6, heard
