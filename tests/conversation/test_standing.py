"""What the parts put after the persona, when it is renewed, and that a failing part costs no reply."""

import asyncio

import pytest

from potato.conversation import standing, turns
from potato.conversation.prompt import Prompt
from potato.core.events import StandingChanged
from tests.conversation.test_turn import SHORT_PERSONA, holds, ledger, watch_prompts
from tests.support import config, live


def test_every_part_gets_its_first_line_and_precedence_takes_the_rest():
    offered = [[f"{part}{number}" for number in range(9)] for part in "ab"] + [[], ["c0"], ["long", "d1"]]
    chosen = standing.shared(offered, lambda line: 151 if line == "long" else 20)
    assert chosen == ("a0", "a1", "a2", "a3", "b0", "c0", "d1")


def test_a_part_that_fails_is_reported_and_its_writes_undone_but_the_reply_is_given_and_kept():
    async def broken(*_):
        raise KeyError

    def half_written(tx, *_):
        tx.record("soul", "half")
        tx.save("half", 1)
        raise KeyError

    async def story(robot):
        robot.soul.influences, robot.soul.replied = broken, half_written
        robot.soul.intents = robot.soul.asides = lambda: [broken]
        assert "Oslo" in (await robot.talk.turn("My passport is in Oslo.")).reply
        assert len(await robot.store.read(turns.recent)) == 1
        assert not await ledger(robot, "soul") and robot.store.saved("half") is None
        assert len(robot.faults.active) == 4 and all(name.startswith("soul") for name in robot.faults.active)
        del robot.soul.influences
        await robot.talk.turn("Where is my passport?")
        assert "soul, shaping a reply" not in robot.faults.active

    live(story)


def test_an_answer_to_what_potato_said_unasked_is_understood():
    async def story(robot):
        aunt = await robot.memory.remember("My aunt is called Bo.")
        for text in ("Tick.", "Tock.", "Tick tock.", "My boss is called Greg."):
            await robot.talk.turn(text)
        robot.talk.said_unasked("How is your aunt?", about=[aunt])
        await asyncio.sleep(1)
        await robot.talk.turn("She lives in Oslo.")
        assert "your aunt lives in Oslo" in (await robot.talk.turn("Where does my aunt live?")).reply

    live(story)


@pytest.mark.model
def test_the_prompt_follows_the_standing_lines_and_the_speaker_and_an_ordinary_turn_never_waits(monkeypatch):
    lines = ["You like rain."]

    async def offered(speaker):
        return lines if not speaker else []

    async def broken(speaker):
        raise KeyError

    async def story(robot):
        robot.picture.standing, robot.gravity.standing = offered, broken
        for part in (robot.soul, robot.biases, robot.beliefs, robot.narrative):
            part.standing = lambda speaker: asyncio.sleep(0, ())
        await robot.mouth.loudness.set(muted=True)
        robot.bus.publish(StandingChanged(urgent=True))
        await robot.talk.warm_up()
        llm = await robot.models.llm()
        # No two are alike, or they would be a rut and leave the prompt.
        seen = watch_prompts(
            llm, monkeypatch, [f"Tock{n} tack{n} tuck{n} tyke{n}." for n in "abcdefghijklmn"]
        )

        async def after(text="Tick."):
            """Which of these words were in the reply's prompt, and how many tokens it waited for."""
            await robot.talk.turn(text)
            await asyncio.sleep(1)
            words = (" rain", " snow", " hail", " Zebedee", " Sam", " sparrows")
            found = {word.strip() for word in words if holds(seen[-1][0], llm.chat.tokens(word))}
            assert found == {
                word.strip() for word in words if holds(llm._conversation.held, llm.chat.tokens(word))
            }
            return found, seen[-1][1]

        def change(*new, urgent=False):
            lines[:] = new
            robot.bus.publish(StandingChanged(urgent))

        found, ordinary = await after()
        assert found == {"rain"}
        change("You like snow.", "You like rain.")
        assert await after() == ({"rain"}, ordinary)
        await asyncio.sleep(400)
        assert await after() == ({"rain", "snow"}, ordinary)
        assert robot.talk.in_prompt == (
            "You like rain.",
            "You like snow.",
        )  # what was evaluated stays in place

        change("You like hail.")
        await asyncio.sleep(3600)
        assert await after() == ({"rain", "snow"}, ordinary)
        with monkeypatch.context() as patch:  # the person comes just as the new lines are being evaluated
            patch.setattr(llm, "prefill", lambda *_, **__: asyncio.sleep(0))
            change("You like hail a great deal.")
            await asyncio.sleep(3 * 3600)
        assert "hail" not in (await after())[0]

        change("You like snow.", urgent=True)
        assert (await after("My uncle is called Zebedee."))[0] == {"snow", "Zebedee"}
        await robot.talk.turn("I'm Sam.")
        assert (await after())[0] == {"Sam"}
        await asyncio.sleep(700)
        robot.talk.said_unasked("I saw sparrows.")
        await asyncio.sleep(1)
        assert await after() == ({"snow", "Zebedee", "sparrows"}, ordinary)
        assert list(robot.paths.cache.glob("prefix-*.kv"))

    live(
        story,
        llm=True,
        settings=config(
            persona=SHORT_PERSONA | {"owner": "Ada"}, sleep={"dreams": False}, approaches={"enabled": False}
        ),
    )


@pytest.mark.model
def test_examples_follow_the_standing_lines_unless_a_person_would_wait_for_them():
    examples = [{"person": "Tick.", "reply": f"Tock, said the {each}."} for each in ("cat", "owl")]

    async def story(robot):
        llm = await robot.models.llm()
        prompt = Prompt(llm, config(persona={"examples": examples}).persona)

        def ends_with_an_example(tokens):
            return holds(tokens[len(prompt.start) :], llm.chat.tokens(" owl"))

        prompt.stand([["You like rain."]])
        assert not ends_with_an_example(prompt.for_reply("Hm.", "", "")) and prompt.cut_short
        assert prompt.stand_at_leisure([["You like rain."]])
        await llm.prefill(prompt.so_far())
        assert ends_with_an_example(prompt.for_reply("Hm.", "", "")) and not prompt.cut_short

    live(story, llm=True, settings=config(persona={"examples": examples}))
