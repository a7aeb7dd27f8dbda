import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.companion.narrative import remarks
from potato.companion.picture import portrait, unread, vocabulary
from potato.companion.picture.sifting import MOST_CHARS, about_the_speaker
from potato.core.errors import BadInput
from potato.core.events import StandingChanged
from potato.memory import ledger
from potato.runtime import registry
from tests.companion.growing import (
    COMPETITIVE,
    MESSY,
    NEAT,
    PLAYFUL,
    PUNCTUAL,
    READINGS,
    TIDY,
    ScriptedAsker,
    script_the_model,
    tell,
)
from tests.support import collect, config, live, operate


@pytest.fixture
def scripted(monkeypatch):
    script_the_model(monkeypatch)


async def seen(robot, speaker=""):
    assert not robot.faults.active
    return {entry.first.text: entry.confidence for entry in await robot.picture.traits(speaker)}


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Spent all day in the shed.", "Spent all day in the shed."),
        ("Nice day. I cleaned the oven. Did you see?", "I cleaned the oven."),
        ("My brother is so lazy, I did it all.", "I did it all."),
        ("My sister needed me so I went.", "My sister needed me so I went."),
        ("My brother is so lazy.", ""),
        ("I think my sister worries too much.", ""),
        ("Priya never tidies my desk.", ""),
        ("Am I a tidy person?", ""),
        ("I'm a secret agent. Only joking!", ""),
        ("If I were rich I'd give it all away.", ""),
        ("I used to be shy.", ""),
        ("Remind me that I need milk.", ""),
        ("I really like you.", ""),
        ("It rained all day.", ""),
    ],
)
def test_only_what_may_describe_the_speaker_reaches_the_model(said, kept):
    assert about_the_speaker(said) == kept


@given(
    st.lists(
        st.sampled_from(["I", "my", "you're", "always", "dog", "is", ",", ".", "\n", "é", "'"]), max_size=200
    )
)
def test_any_words_are_sifted_to_one_short_line(parts):
    text = " ".join(parts)
    assert len(kept := about_the_speaker(text)) <= MOST_CHARS + 1 and "\n" not in kept
    assert all(polarity in (1, -1) for _, polarity, _ in remarks.meanings(text, 1.0))


def test_every_dimension_has_traits_and_no_two_share_a_wording():
    poles = vocabulary.poles()
    assert {pole.dimension for pole in poles} == set(portrait.DIMENSIONS)
    assert len({pole.text for pole in poles}) == len(poles)


def test_a_trait_told_in_other_words_settles_and_falls_when_contradicted(scripted):
    async def story(robot):
        async def asked():
            return (await robot.talk.turn("What do you think I'm like?")).reply

        assert (await asked()).startswith("I haven't a picture of you yet")
        await tell(robot, TIDY, NEAT)
        assert await asked() == "It's too early to be sure. My guess so far is that you're tidy."
        await tell(robot, TIDY, NEAT, TIDY)
        assert await asked() == "Going by what you've told me, you're tidy."
        assert await robot.picture.standing("") == ["Your owner is tidy."]
        await tell(robot, MESSY)
        assert await seen(robot) == {"tidy": 0.55}
        assert await robot.picture.standing("") == ["Your owner may be tidy."]
        return (await robot.store.read(ledger.totals))["picture"]

    assert (
        live(story).items()
        >= {"chance": 6, "ran": 6, "written": 1, "merged": 4, "settled": 1, "contradicted": 1}.items()
    )


def test_what_no_list_holds_is_matched_by_meaning_and_a_trait_read_into_chatter_is_refused(scripted):
    async def story(robot):
        await tell(robot, "I flew my kite all day.", "I've built another kite.", "I'm just in from work.")
        await tell(robot, "I never walk under ladders, it's bad luck.")
        assert await seen(robot) == {"keen on kites": 0.4, "superstitious": 0.3}
        await tell(robot, "I can't stand kites any more.", "I adore my cats.", "I hate dogs.")
        return await seen(robot)

    assert live(story) == {
        "keen on kites": 0.25,
        "superstitious": 0.3,
        "keen on cats": 0.3,
        "not keen on dogs": 0.3,
    }


def test_a_model_that_finds_an_interest_in_anything_is_believed_only_about_a_stated_one(
    scripted, monkeypatch
):
    monkeypatch.setitem(READINGS, "I had fish fingers for tea.", "Interest: loves fishing")

    async def story(robot):
        await tell(robot, "I flew my kite all day.", "I adore my cats.")
        return await seen(robot)

    assert live(story) == {"keen on cats": 0.3}


def test_three_are_kept_in_a_dimension_and_two_reach_only_that_persons_prompt(scripted):
    async def story(robot):
        await tell(robot, TIDY, NEAT, PUNCTUAL, PUNCTUAL, COMPETITIVE, PLAYFUL)
        await tell(robot, MESSY, speaker="Sam")
        await tell(robot, TIDY, speaker="guest")
        await robot.talk.turn(TIDY, learn=False)
        await tell(robot)
        assert await seen(robot) == {"tidy": 0.4, "punctual": 0.4, "playful": 0.3}
        [evicted] = (await operate(robot, "picture", history=True))["gone"]
        assert [step["effect"] for step in evicted["history"]] == ["written", "evicted"]
        return [await robot.picture.standing(speaker) for speaker in ("", "Sam", "guest")]

    assert live(story) == [["Your owner may be tidy and punctual."], ["Sam may be untidy."], []]


def test_erasing_a_memory_takes_back_what_it_gave_to_the_last_byte(scripted, paths):
    async def story(robot):
        first, _, against, odd = await tell(
            robot, TIDY, NEAT, MESSY, "I never walk under ladders, it's bad luck."
        )
        await robot.memory.forget([against, odd])
        assert await seen(robot) == {"tidy": 0.4}
        assert b"superstitio" not in b"".join(
            f.read_bytes() for f in paths.store.parent.glob(f"{paths.store.name}*")
        )
        await robot.memory.forget([first])
        return await seen(robot)

    assert live(story) == {"tidy": 0.3}


def test_a_person_can_erase_one_trait_or_a_whole_picture(scripted):
    async def story(robot):
        await tell(robot, TIDY, PUNCTUAL)
        await tell(robot, MESSY, speaker="Sam")
        changes = collect(robot, StandingChanged)
        await operate(robot, "picture forget", id=(await operate(robot, "picture"))["traits"][0]["id"])
        assert await seen(robot) == {"punctual": 0.3} and changes == [StandingChanged(urgent=True)]
        assert await operate(robot, "picture erase", person="sam") == {"erased": 1}
        for name, arguments in {"picture erase": {"person": "Sam"}, "picture forget": {"id": 99}}.items():
            with pytest.raises(BadInput, match="There is no"):
                await operate(robot, name, **arguments)
        assert await seen(robot, None) == {"punctual": 0.3}
        assert "wiped" in (await robot.talk.turn("Forget what you think of me.")).reply
        await tell(robot)
        return await seen(robot, None)

    assert live(story) == {}


def test_the_command_lists_each_trait_with_the_words_behind_it(scripted):
    async def story(robot):
        await tell(robot, TIDY, MESSY)
        return await operate(robot, "picture", history=True)

    shown = registry.find("picture").show(live(story))
    assert "0.15  unsettled personality       tidy" in shown and f"contradicted  memory 2: {MESSY}" in shown


def test_a_flood_of_remarks_waits_for_the_next_day_and_no_model_is_counted(monkeypatch):
    monkeypatch.setattr(unread, "MOST_A_DAY", 2)

    async def story(robot):
        async def counted():
            await robot.store.flush()
            return (await robot.store.read(ledger.totals))["picture"]

        await tell(robot, TIDY, "It rained.", NEAT, MESSY)
        today = await counted()
        await asyncio.sleep(86_400)
        return today, await counted()

    assert live(story) == ({"chance": 2, "no model": 2}, {"chance": 3, "no model": 3})


@pytest.mark.model
def test_the_real_model_sees_one_trait_in_different_words_and_none_in_chatter():
    async def story(robot):
        said = (
            "I lay awake worrying about tomorrow.",
            "I've just got in from work.",
            "I felt sick with nerves before the call.",
        )
        await tell(robot, *said)
        return await seen(robot)

    assert live(story, llm=True, settings=config(sleep={"dreams": False})) == {"a worrier": 0.4}


def test_an_interest_shown_twice_is_seen_again_in_a_remark_that_reads_as_a_trait(monkeypatch):
    script_the_model(monkeypatch)
    remark, odds = "I have to win every kite contest.", ScriptedAsker.odds

    async def both(self, said, lead):
        if said != remark:
            return await odds(self, said, lead)
        found = await odds(self, COMPETITIVE if lead == "Trait:" else "I flew my kite all day.", lead)
        found[self.tokens(["kites"])] = lead == "Interest: loves"
        return found

    monkeypatch.setattr(ScriptedAsker, "odds", both)

    async def story(robot):
        await tell(robot, remark, "I flew my kite all day.", "I've built another kite.", remark)
        return {entry.first.text: entry.confidence for entry in await robot.picture.traits()}

    assert live(story) == {"competitive": 0.3, "keen on kites": 0.5}
