"""Timers and reminders are real, or plainly refused."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.companion import requests, timers
from potato.core.config.time import TimeConfig
from potato.core.errors import BadInput
from potato.core.events import Announced
from potato.core.timekeeper import Timekeeper
from potato.core.virtual_time import VirtualClock
from tests.support import START, collect, config, live, operate, potato_json

NO_APPROACHES = config(approaches={"enabled": False})  # they are announced too


def answer_to(text, now=START, zone="UTC"):
    request, time = requests.parse(text), Timekeeper(VirtualClock(now), TimeConfig(zone=zone))
    if request is None or request.when is None:
        return None
    try:
        return timers.planned(request, request.when, time, 0).confirmation(time)
    except timers.Cannot as reason:
        return str(reason)


@pytest.mark.parametrize(
    ("text", "confirmed"),
    [
        ("Ten-minute timer", "10 minute timer"),
        ("can you set a timer for an hour and a half", "1 hour 30 minute timer"),
        ("set a pasta timer for thirty seconds", "30 second timer for the pasta"),
        ("remind me at six to call my mum", "at 6 PM today to call your mum"),
        ("Remind me to stretch in twenty five minutes.", "in 25 minutes to stretch"),
        ("remind me at quarter to seven to run for 20 minutes", "6:45 PM today to run for 20 minutes"),
        ("wake me up at seven", "7 AM tomorrow"),
        ("remind me on friday at 3 about the dentist", "3 PM on Friday, March 5 about the dentist"),
        ("remind me on the first of february to pay", "9 AM on Tuesday, February 1"),
        ("set a timer for 0 minutes", "I can't"),
        ("set a timer for 900 weeks", "I can't"),
        ("remind me at 25:00 to eat", "I can't"),
        ("remind me on february 30 to eat", "I can't"),
        ("remind me today at 8 am to eat", "I can't"),
    ],
)
def test_a_request_is_read_back_as_it_was_understood(text, confirmed):
    assert confirmed in answer_to(text)


@pytest.mark.parametrize(
    "text",
    [
        "Remind me where the key is",
        "you remind me of my aunt",
        "what's the alarm code",
        "My alarm went off at 6",
    ],
)
def test_other_talk_of_reminding_and_alarms_is_left_alone(text):
    assert requests.parse(text) is None


def test_a_time_of_day_is_local_on_the_night_that_the_clocks_change():
    assert "7 AM tomorrow" in answer_to("wake me at 7", datetime(2027, 3, 27, 21, tzinfo=UTC), "Europe/Oslo")


WORDS = "at in for to 6 0 99 6:75 1.5 half past an hour minutes tomorrow friday may 31st pm tonight of the"


@given(
    st.sampled_from(["remind me", "set a timer", "alarm"]),
    st.lists(st.sampled_from(WORDS.split()), max_size=6),
)
def test_any_request_is_confirmed_refused_or_passed_on(start, rest):
    answer = answer_to(" ".join([start, *rest]))
    assert answer is None or answer.startswith(("I'll remind", "Your", "I can't"))


async def say(robot, text):
    return (await robot.talk.turn(text)).reply


async def rings_after(robot, seconds):
    """What is announced at that moment, and not a second before."""
    heard = collect(robot, Announced)
    await asyncio.sleep(seconds - 1)
    assert not heard
    await asyncio.sleep(2)
    return [each.text for each in heard]


def test_a_timer_rings_once_even_in_quiet_hours():
    async def story(robot):
        await say(robot, "Set a timer for ten minutes")
        assert await rings_after(robot, 600) == ["Ding! Your 10 minute timer is done."]
        assert await rings_after(robot, 600) == []
        effects = "SELECT effect FROM ledger WHERE mechanism = 'timers' ORDER BY id"
        assert await robot.store.read(lambda db: db.execute(effects).get) == ["set", "rang"]

    live(story, clock=VirtualClock(START.replace(hour=23)))


def test_timers_survive_a_restart_and_a_missed_one_is_owned_up_to():
    async def before(robot):
        await say(robot, "Remind me in an hour to call Mum")
        await say(robot, "Set a timer for three hours")

    async def after(robot):
        heard = collect(robot, Announced)
        await asyncio.sleep(1)
        assert [each.text for each in heard] == [
            "Sorry, this is late. Your reminder to call Mum was due 1 hour ago."
        ]
        assert await rings_after(robot, 3599) == ["Ding! Your 3 hour timer is done."]

    live(before)
    live(after, clock=VirtualClock(START + timedelta(hours=2)))


def test_a_step_of_the_clock_moves_a_time_of_day_and_not_a_countdown():
    async def story(robot):
        await say(robot, "Set a timer for ten minutes")
        await say(robot, "Remind me at ten to leave")
        robot.clock.step_wall(-3600)
        robot.timing.notice_step()
        assert await rings_after(robot, 600) == ["Ding! Your 10 minute timer is done."]
        assert await rings_after(robot, 7200 - 601) == ["Ding! This is your reminder to leave."]

    live(story)


def test_without_a_trusted_clock_only_countdowns_are_taken_and_setting_it_does_not_ring_them():
    async def story(robot):
        assert (await say(robot, "Remind me at six to eat")).startswith("I can't")
        await say(robot, "Set a timer for ten minutes")
        await operate(robot, "clock set", time="2027-03-04 09:00")
        assert await rings_after(robot, 600) == ["Ding! Your 10 minute timer is done."]

    live(lambda robot: say(robot, "Hello."))
    live(story, clock=VirtualClock(START, synced=False))


def test_it_asks_for_what_is_missing_and_lists_and_cancels_by_voice():
    async def story(robot):
        assert await say(robot, "Set a timer") == "For how long?"
        assert "5 minute timer" in await say(robot, "five minutes")
        await say(robot, "Set a timer for 20 minutes for the rice")
        await asyncio.sleep(60)
        assert "your 20 minute timer for the rice is due in 19 minutes" in await say(
            robot, "How long is left?"
        )
        assert (await say(robot, "Cancel the timer")).endswith("Which one?")
        assert await say(robot, "the five minute one") == "I've cancelled your 5 minute timer."
        assert await rings_after(robot, 19 * 60) == ["Ding! Your 20 minute timer for the rice is done."]

    live(story, settings=NO_APPROACHES)


def test_a_reminder_is_cancelled_by_command_or_erased_with_its_request():
    async def story(robot):
        for text in ("Remind me in an hour to eat", "Remind me in two hours to hide the ring", "Forget that"):
            await say(robot, text)
        [left] = (await operate(robot, "timers"))["timers"]
        assert (left["name"], left["left_s"]) == ("reminder to eat", 3600)
        with pytest.raises(BadInput, match="no timer 9"):
            await operate(robot, "timers cancel", ids=[left["id"], 9])
        await operate(robot, "timers cancel", ids=[left["id"]])
        assert await rings_after(robot, 3600) == await rings_after(robot, 3599) == []

    live(story, settings=NO_APPROACHES)


def test_a_stopped_robot_says_that_it_cannot_ring():
    potato_json("mute")
    assert "only ring while I'm running" in potato_json("say", "set a timer for ten minutes")["reply"]
    assert [timer["name"] for timer in potato_json("timers")["timers"]] == ["10 minute timer"]
