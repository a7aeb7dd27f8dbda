import asyncio

import numpy as np
import pytest

from hw.readings import Button, Sight
from potato.conversation import facts
from potato.core.events import Addressed, Announced, Replied
from potato.memory import memories
from potato.runtime.sensed import Sensed
from potato.runtime.turn.listening import Transcribed
from tests.support import collect, live, operate

pytestmark = pytest.mark.model
NAMED, UNNAMED = "Potato, what time is it?", "What time is it?"


def quiet(seconds):
    return np.zeros(round(seconds * 16_000), np.float32)


async def turns_from(robot, *wavs):
    addressed = collect(robot, Addressed)
    robot.bus.on(Transcribed, print)  # shown on a failure
    for wav in wavs:
        await robot.ears.hear(wav)
    return [event.text for event in addressed]


def press(robot, pressed):
    robot.bus.publish(Sensed("bridge", [Button(robot.clock.monotonic(), pressed)]))


def test_it_answers_to_its_name_and_for_twenty_seconds_after(talking, wav):
    async def story(robot):
        replies = collect(robot, Replied)
        assert await turns_from(robot, wav(UNNAMED), wav("Tomato, what time is it?")) == []
        assert await robot.store.read(memories.total) == 0
        assert await turns_from(robot, wav(NAMED)) == [UNNAMED]
        await asyncio.sleep(19)
        assert await turns_from(robot, wav(UNNAMED)) == [UNNAMED]
        await asyncio.sleep(21)
        assert await turns_from(robot, wav(UNNAMED)) == []
        assert ["9" in event.reply for event in replies] == [True, True]

    talking(story)


def test_a_configured_spelling_is_its_name(talking, wav):
    settings = {"persona": {"name": "Jorj"}, "hearing": {"spellings": ["George"]}}
    assert talking(lambda robot: turns_from(robot, wav("George, what time is it?")), settings=settings) == [
        UNNAMED
    ]


def test_a_wait_after_its_name_is_part_of_one_turn(talking, wav, voice):
    sound = wav(np.concatenate([voice("Potato."), quiet(1), voice(UNNAMED)]))
    assert talking(lambda robot: turns_from(robot, sound)) == [UNNAMED]


def test_half_a_seconds_pause_does_not_end_the_turn(talking, wav, voice):
    async def story(robot):
        await robot.talk.turn(UNNAMED)
        halves = voice("Could you tell me"), quiet(0.5), voice("what time it is?")
        return await turns_from(robot, wav(np.concatenate(halves)))

    (turn,) = talking(story)
    assert "tell me" in turn and "time it is" in turn


def test_hiss_and_silence_make_no_turn_but_thanks_do(talking, wav, data_dir):
    hiss = wav(0.1 * np.random.default_rng(0).standard_normal(80_000))

    async def story(robot):
        await robot.talk.turn(UNNAMED)
        assert (
            await turns_from(robot, hiss, data_dir / "speech/noise.wav", data_dir / "speech/silence.wav")
            == []
        )
        assert await robot.store.read(memories.total) == 1
        assert await turns_from(robot, wav("Thank you.")) == ["Thank you."]

    talking(story)


def test_a_television_gets_three_turns_and_teaches_nothing_but_a_face_may_go_on(talking, wav):
    async def story(robot):
        await robot.talk.turn(UNNAMED)
        programme = [wav("My sister is called Helen."), *[wav(UNNAMED)] * 3]
        assert len(await turns_from(robot, *programme)) == 3
        assert await robot.store.read(facts.current) == []
        robot.bus.publish(Sensed("camera", [Sight(robot.clock.monotonic(), 0.5, (None,))]))
        assert len(await turns_from(robot, programme[0])) == 1
        assert len(await robot.store.read(facts.current)) == 1

    talking(story)


def test_a_radio_that_plays_on_does_not_keep_the_turn_open(talking, wav, voice):
    radio = voice("And now the shipping news from around the coast, where the wind is rising,")
    sound = wav(np.concatenate([voice(NAMED), *[radio] * 7]))

    async def story(robot):
        times = []
        robot.bus.on(Addressed, lambda event: times.append((robot.clock.monotonic(), event.text)))
        await robot.ears.hear(sound)
        return times

    ((at, text),) = talking(story)
    assert at < 21 and text.startswith("What time is it")


def test_the_button_needs_no_name_outlasts_a_pause_and_stops_speech(talking, voice):
    async def story(robot, room):
        addressed = collect(robot, Addressed)
        saying = asyncio.create_task(robot.mouth.say("I could go on and on about the soil in the garden."))
        await asyncio.sleep(1.6)
        press(robot, True)
        assert len((await saying).split()) < 5
        ends_at = room.say(np.concatenate([voice("Tell me"), quiet(1.5), voice("what time it is.")]))
        await asyncio.sleep(ends_at + 2 - robot.clock.monotonic())
        assert addressed == [] and robot.status()["activity"] == "listening"
        press(robot, False)
        await robot.ears.listening.settled()
        return addressed

    (turn,) = talking(story, room={})
    assert "time it is" in turn.text


@pytest.mark.parametrize("lag_s", [0.15, 0.9])
def test_its_own_voice_makes_no_turn_even_with_its_name_in_it(talking, lag_s):
    async def story(robot, room):
        await robot.talk.turn(UNNAMED)
        addressed = collect(robot, Addressed)
        spoken = await robot.mouth.say("Say Potato, stop, and I am a quiet potato.")
        await asyncio.sleep(5)
        return spoken, addressed

    spoken, addressed = talking(story, room={"echo": 1.0, "echo_lag_s": lag_s})
    assert spoken.endswith("quiet potato.") and addressed == []


def test_being_told_to_stop_over_its_own_voice_cuts_it_short(talking, voice):
    async def story(robot, room):
        addressed = collect(robot, Addressed)
        room.say(2 * voice("Potato, stop!"), after_s=4)
        return await robot.mouth.say("The garden is warm and the rain is soft today. " * 5), addressed

    spoken, addressed = talking(story, room={"echo": 0.15})
    assert 8 < len(spoken.split()) < 25 and addressed == []


def test_the_tone_marks_listening(talking):
    async def story(robot, room):
        press(robot, True)
        await asyncio.sleep(1)
        return room.runs(0, 0.3)

    assert talking(story, room={}) == []
    assert len(talking(story, room={}, settings={"hearing": {"tone": True}})) == 1


def test_the_checks_tell_a_microphone_that_hears_the_speaker_from_one_that_does_not(talking, voice):
    async def story(robot, room):
        await asyncio.sleep(0.2)
        announced = collect(robot, Announced)
        check = await robot.ears.loop_check()
        room.say(voice(NAMED), after_s=2.5)
        heard = await operate(robot, "audio microphone", seconds=4)
        assert len(announced) == 2 and await robot.store.read(memories.total) == 0
        return check.state, heard["transcript"].endswith("time is it?")

    assert talking(story, room={"echo": 0.5}) == ("ok", True)
    assert talking(story, room={"echo": 0.0}) == ("fail", True)


def test_without_the_models_a_recording_is_skipped(wav):
    assert live(lambda robot: turns_from(robot, wav(NAMED))) == []
