"""Through the real PortAudio, with ALSA devices that are files."""

import asyncio
import subprocess

import numpy as np
import pytest
import soxr

from potato.core.events import Addressed, Announced, Replied
from potato.voice.portaudio import steady_name
from tests.support import collect, operate, potato_json, service, wait_until

pytestmark = pytest.mark.model
QUESTION = "Potato, what time is it?"


@pytest.fixture
def card(tmp_path):
    """An ALSA device that records from one file and plays into another."""

    def describe(name, sound=(), *, rate_hz=16_000, channels=1, hiss=2):
        samples = np.concatenate([np.zeros(16_000), sound, np.zeros(16_000 * 45)])
        samples = soxr.resample(samples, 16_000, rate_hz) * 32_767
        samples += np.random.default_rng(0).integers(-hiss, hiss + 1, len(samples))
        samples.astype("<i2").repeat(channels).tofile(tmp_path / f"{name}.in")
        return f"""pcm.{name} {{
            type asym
            capture.pcm {{ type file; slave.pcm.type null; file "/dev/null"; infile "{tmp_path}/{name}.in" }}
            playback.pcm {{ type file; slave.pcm.type null; file "|cat >> {tmp_path}/{name}.out" }}
        }}\n"""

    return describe


async def turns_within(robot, seconds):
    addressed = collect(robot, Addressed)
    await asyncio.sleep(seconds)
    return [event.text for event in addressed]


def test_a_microphone_that_offers_only_48_khz_stereo_is_understood(talking, alsa, card, voice, monkeypatch):
    alsa(card("default", voice(QUESTION), rate_hz=48_000, channels=2))
    import sounddevice

    real = sounddevice.InputStream

    def choosy(rate_hz, block, device, channels, *rest, **options):  # a file takes any format
        if (rate_hz, channels) != (48_000, 2):
            raise sounddevice.PortAudioError("Invalid sample rate")
        return real(rate_hz, block, device, channels, *rest, **options)

    monkeypatch.setattr(sounddevice, "InputStream", choosy)
    assert talking(lambda robot: turns_within(robot, 5), sound_card=True) == ["What time is it?"]


def test_the_same_microphone_is_found_when_cards_change_places(talking, alsa, card, voice):
    cards = [card("webcam"), card("desk", voice(QUESTION))]
    for order in (cards, cards[::-1]):
        alsa("".join(order))
        settings = {"hearing": {"microphone": "DESK"}}
        assert len(talking(lambda robot: turns_within(robot, 5), sound_card=True, settings=settings)) == 1
    assert (
        steady_name("USB Mic: Audio (hw:1,0)") == steady_name("USB Mic: Audio (hw:2,0)") == "USB Mic: Audio"
    )


def test_a_card_that_comes_late_is_reported_and_then_used(talking, alsa, card, voice, tmp_path):
    async def story(robot):
        await asyncio.sleep(20)
        problems = [robot.faults.active[part].problem for part in ("microphone", "speaker")]
        checks = [*await robot.ears.checks(), *await robot.mouth.checks()]
        alsa(card("usb", voice(QUESTION)))
        replies = collect(robot, Replied)
        await asyncio.sleep(20)
        return problems, checks, replies, robot.status(), await operate(robot, "audio list")

    problems, checks, replies, status, listed = talking(story, sound_card=True)
    assert problems[0] == "No microphone was found." and problems[1].startswith("No speaker was found.")
    assert [(check.state, "audio" in check.fix) for check in checks[:2]] == [("warn", True)] * 2
    assert len(replies) == 1 and np.abs(np.fromfile(tmp_path / "usb.out", "<i2")).max() > 3000
    assert (status["microphone"], status["speaker"]) == ("usb", "usb")
    assert listed["devices"] == [{"name": "usb", "microphone": True, "speaker": True}]


def test_a_microphone_that_gives_only_zeros_is_reopened_and_the_owner_told_once(
    talking, alsa, card, voice, tmp_path
):
    alsa(card("default", hiss=0))

    async def story(robot):
        announced = collect(robot, Announced)
        await asyncio.sleep(70)
        problem = robot.faults.active["microphone"].problem
        card("mended", voice(QUESTION))
        (tmp_path / "mended.in").replace(tmp_path / "default.in")
        return problem, await turns_within(robot, 35), announced, robot.faults.active

    problem, turns, announced, faults = talking(story, sound_card=True, audio_out=tmp_path)
    assert "only zeros" in problem and len(turns) == 1 and "microphone" not in faults
    assert [event.text for event in announced] == ["I can't hear anything. Please check my microphone."]


def test_a_speaker_is_tried_by_name_and_a_wrong_name_lists_the_others(talking, alsa, card, tmp_path):
    alsa(card("hdmi") + card("amp"))

    async def story(robot):
        assert (await operate(robot, "audio speaker", device="amp"))["speaker"] == "amp"
        with pytest.raises(Exception, match="No speaker is called 'jack'") as refusal:
            await operate(robot, "audio speaker", device="jack")
        assert "hdmi" in refusal.value.hint

    talking(story, sound_card=True, settings={"hearing": {"enabled": False}, "voice": {"speaker": "hdmi"}})
    assert (
        np.fromfile(tmp_path / "amp.out", "<i2").any() and not np.fromfile(tmp_path / "hdmi.out", "<i2").any()
    )


def test_the_real_program_hears_thinks_and_speaks_with_three_ggmls_in_one_process(
    alsa, card, voice, tmp_path
):
    alsa(card("default", voice("Potato, tell me something about owls.")))

    def routes():
        return [row["effect"] for row in potato_json("ledger")["entries"] if row["mechanism"] == "replies"]

    def loud():
        return (tmp_path / "default.out").exists() and np.fromfile(tmp_path / "default.out", "<i2").any()

    with service(stdin=subprocess.PIPE) as process:
        wait_until(loud, timeout_s=400)
        wait_until(routes)
        process.terminate()
        assert process.wait(60) == 0
    assert "owls" in potato_json("memory", "list")["memories"][0]["text"]
