"""What Potato brings up is specific, true and kind."""

import asyncio
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.companion.approaches import callbacks, hushing, plans, subjects, wondering
from potato.companion.approaches.callbacks import Now
from potato.companion.approaches.subjects import Kind, Reason, Said, Subject, theme
from potato.runtime.parts.approaches import Approaches
from tests.support import START, live

MONDAY = START.replace(tzinfo=None)


@pytest.mark.parametrize(
    ("sentence", "over"),
    [
        ("I've got a job interview tomorrow.", "Wed 03 00:00"),
        ("i'm seeing the dentist on thursday at half past two", "Thu 04 18:30"),
        ("We're going to a concert tonight.", "Tue 02 00:00"),
        ("My driving test is on Friday morning.", "Fri 05 13:00"),
        ("My sister is coming this weekend.", "Mon 08 00:00"),
        ("I start my new job next week.", "Mon 15 00:00"),
        ("I'm giving a talk next Friday.", "Sat 13 00:00"),
        ("I have an exam on the 9th of March.", "Wed 10 00:00"),
        ("I'm meeting Priya in two hours.", "Mon 01 15:00"),
        ("I have a presentation in three days.", "Fri 05 00:00"),
        ("I have a meeting this afternoon.", "Mon 01 19:00"),
        *((text, None) for text in (
            "I had an interview on Friday.", "I play bridge on Wednesdays.", "I swim every Tuesday.",
            "I might go to London tomorrow.", "I'm not going in tomorrow.", "It will rain tomorrow.",
            "Remind me tomorrow that I have a meeting.", "I have a table for 4.", "I'm tired today.",
            "My birthday is on June 14th, 1980.", "I have a cold today.", "I have a lot on my mind today.",
            "I have an exam on the 31st of February.", "I'm loving this weather today.",
            "My shift is on Monday to Friday.",
        )),
    ],
)  # fmt: skip
def test_a_plan_is_over_no_sooner_than_its_words_allow(sentence, over):
    span = plans.span(sentence, MONDAY)
    assert (span and f"{span.over:%a %d %H:%M}") == over


PIECES = "I have a|we are going|on|at|in|next|for|Friday|the 31st|99|25:61|tomorrow|9999999 weeks|night"


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=7).map(" ".join))
def test_no_wording_breaks_the_reading_of_a_plan_or_of_a_request_for_quiet(text):
    span = plans.span(text, MONDAY)
    assert span is None or span.begins <= span.over
    assert 0 <= hushing.length_s(hushing.Hush(f" until {text}"), MONDAY, 60) <= hushing.LONGEST_S


def brought_up(*steps):
    """Each step is something that the owner says, or hours that pass."""

    async def story(robot):
        for step in steps:
            if isinstance(step, str):
                await robot.talk.turn(step.lstrip("~"), learn=not step.startswith("~"))
            else:
                await asyncio.sleep(timedelta(hours=step).total_seconds())
        now = Now(robot.time.lived(), robot.time.wall(), robot.time.zone)
        both = callbacks.of_the_last_conversation, callbacks.of_memory
        return await robot.store.read(lambda db: [each.text for of in both for each in of(db, now)])

    return live(story)


INTERVIEW = "I'm going for an interview tomorrow."


@pytest.fixture(autouse=True)
def unspoken(monkeypatch):
    monkeypatch.setattr(Approaches, "start", lambda _: asyncio.sleep(0))


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        (
            (INTERVIEW, 2, "I'm dreading the interview.", 46),
            f'On Monday you said, "{INTERVIEW}" How did it go?',
        ),
        (
            ("I've got an awful headache", 5),
            'Earlier you said, "I\'ve got an awful headache." How are you feeling now?',
        ),
        (("We're going to the funeral tomorrow.", 48), "I've been thinking of you. How are you?"),
        (("I work as a nurse.", "Actually I work as a baker.", 24), "You told me you work as a baker."),
    ],
)
def test_a_callback_is_in_the_persons_own_words(steps, text):
    [said] = brought_up(*steps)
    assert text in said


@pytest.mark.parametrize(
    "steps",
    [
        (INTERVIEW, 30),
        (INTERVIEW, 24 * 7),
        (INTERVIEW, "Scrap that, it's off.", 48),
        (INTERVIEW, 3, "They cancelled the interview.", 48),
        (INTERVIEW, 3, "The interview is on Friday now.", 48),
        (INTERVIEW, 30, "The interview went brilliantly.", 18),
        (INTERVIEW, "Forget that.", 48),
        (INTERVIEW, "Don't ask me about it.", 48),
        (f"~{INTERVIEW}", 48),  # a television
        ("My name is Ada.", "Hi, I'm Sam and I'm just visiting.", INTERVIEW, 48),
        ("My dog is called Pickle.", 24, "We had Pickle put down.", 24),
        ("I play the cello.", 24, "I sold my cello.", 24),
        ("I love my wife.", "My PIN is 4471.", "I hate sprouts.", "I love you.", 24),
    ],
)
def test_nothing_is_brought_up_too_soon_too_late_or_once_it_is_untrue_unkind_or_erased(steps):
    assert brought_up(*steps) == []


def subject(text, kind=Kind.QUESTION):
    return Subject(kind, "", text, theme(text))


def test_a_thought_needs_a_new_topic_or_ten_minutes_of_silence():
    earlier = [Said(0, "Quite.", theme("Quite."), heard=theme("I saw some bees."))]
    assert subjects.reason(subject("Why do owls hoot?"), earlier, 300) is Reason.NEW_TOPIC
    assert subjects.reason(subject("Why do bees hum?"), earlier, 599) is None
    assert subjects.reason(subject("Why do bees hum?"), earlier, 600) is Reason.FIRST_WORD


def test_it_neither_restates_its_last_turn_nor_repeats_a_theme_of_its_last_five():
    bees, other = (Said(0, text, theme(text)) for text in ("Why do the bees hum?", "Rain again."))
    again = subject("Why do bees hum?")
    assert subjects.restates(again, [other, bees]) and not subjects.restates(again, [bees, other])
    assert subjects.repeats_a_theme(again, [bees, *[other] * 4], 60)
    assert not subjects.repeats_a_theme(again, [bees, *[other] * 5], 60)


@pytest.mark.parametrize(
    ("asked", "fit"),
    [
        ("Why does a cello have four strings?", True),
        *((text, False) for text in (
            "", "A cello is large.", "How do bees find their way home?", "Why did you give up the cello?",
            "Does Yo-Yo Ma play a cello?", "What is a cello? How can I help?", "Why do cellists die young?",
        )),
    ],
)  # fmt: skip
def test_only_a_plain_question_on_the_subject_is_kept(asked, fit):
    assert wondering.is_fit(asked, "I play the cello", ()) is fit
