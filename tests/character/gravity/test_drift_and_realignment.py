"""The fuller check, in the real supervisor."""

import asyncio
from contextlib import aclosing

import pytest

from potato.bench.persona.drift import labelled
from potato.character.gravity import realignment
from potato.character.gravity.register import Register
from potato.conversation import ruts, writing
from potato.core.errors import BadInput
from potato.core.protocols import Influence
from potato.inference.llm import Llm
from potato.memory import ledger
from potato.runtime.jobs import Jobs
from potato.runtime.parts.beliefs import Beliefs
from tests.audit.stand_ins import ScriptedLlm, with_scripted_models
from tests.support import config, live, operate, potato, potato_json

COUNTERS = ("drift_checks_passed", "drift_checks_failed", "realignment_success_rate")
CLEAN, DRIFTING = "Rain again, how original.", "How can I help you today?"


@pytest.fixture
def talk(monkeypatch):
    """Turns whose replies are these words, as if they had got past the sentence check."""

    async def turns(robot, *replies):
        for reply in replies:
            monkeypatch.setattr(writing, "instead", lambda *_, reply=reply: reply)
            await robot.talk.turn("Well then.")
            await asyncio.sleep(1)
        return tuple(robot.status()[key] for key in COUNTERS)

    return turns


@pytest.fixture
def prompts(monkeypatch):
    seen, generate = [], ScriptedLlm.generate

    def watched(self, prompt, sampling, **options):
        if not options.get("job"):
            seen.append(prompt)
        return generate(self, prompt, sampling, **options)

    monkeypatch.setattr(ScriptedLlm, "generate", watched)
    return seen


async def effects(robot, mechanism="gravity"):
    rows = await robot.store.read(lambda db: ledger.latest(db, 99, mechanism))
    return [row.effect for row in rows[::-1]]


def test_it_runs_every_five_replies_or_fifteen_minutes_and_never_on_nothing(talk):
    async def story(robot):
        assert await talk(robot, *[CLEAN] * 4) == (0, 0, None)
        assert await talk(robot, CLEAN) == (1, 0, None)
        await talk(robot, CLEAN)
        await asyncio.sleep(14 * 60)
        assert await talk(robot) == (1, 0, None)
        await asyncio.sleep(60)
        assert await talk(robot) == (2, 0, None)
        await asyncio.sleep(86_400)
        assert await talk(robot) == (2, 0, None)

    live(story)


def test_a_realignment_succeeds_after_five_clean_replies_and_the_counters_outlast_a_restart(talk):
    async def before(robot):
        assert await talk(robot, DRIFTING, *[CLEAN] * 4) == (0, 1, None)
        assert await talk(robot, *[CLEAN] * 4, DRIFTING) == (0, 2, 0)
        await talk(robot, *[CLEAN] * 4)
        assert (await operate(robot, "gravity-check"))["realignment_success_rate"] == 0

    async def after(robot):
        assert await talk(robot, *[CLEAN] * 5) == (2, 2, 0.5)
        assert await effects(robot) == ["drift", "realigned", "drift", "realigned", "held"]

    live(before)
    live(after)


def test_one_command_after_another_on_a_stopped_robot_is_checked_too(talk):
    async def story(robot):
        await talk(robot, *[CLEAN] * 4)
        await robot.talk.turn("Well then.")

    async def counters(robot):
        return robot.gravity.tally

    live(story)
    assert live(counters).passed == 1


@pytest.mark.model  # the embedder
def test_after_drift_one_turn_gets_the_short_form_and_the_model_loses_sight_of_its_bland_replies(
    monkeypatch, prompts
):
    bland = [
        "No worries, we will get this sorted.",
        "Tea is a fine idea.",
        "Cats are odd.",
        "Rain it is.",
        "Fine by me.",
    ]
    with_scripted_models(monkeypatch, *bland, "Onions make me weep.", "Soup it is, then.")

    async def story(robot):
        for number in range(7):
            await robot.talk.turn(f"Tick {number}.")
            await asyncio.sleep(1)
        chat = (await robot.models.llm()).chat
        [noted], [sorted_] = chat.tokens(" plain-spoken."), chat.tokens(" sorted.")
        assert [each.count(noted) for each in prompts] == [0, 0, 0, 0, 0, 1, 1]
        assert chat.tokens(" humour")[0] in prompts[5][prompts[5].index(noted) :], "the note is bare"
        assert [sorted_ in each for each in prompts] == [False, True, True, True, True, False, False]
        assert await effects(robot) == ["drift", "realigned"] and not robot.faults.active

    live(story, llm=True)


@pytest.mark.model
def test_the_model_loses_sight_of_a_rut_at_once_and_of_its_other_replies_after_a_rest(monkeypatch, prompts):
    rut = ["Cats, you say?", "Onions make me weep.", "A long walk, you say?", "Soup again, you say?"]
    with_scripted_models(monkeypatch, *rut, "Rain it is.", "Fine by me.")
    monkeypatch.setattr(Jobs, "add", lambda *_: None)

    async def story(robot):
        for number, wait_s in enumerate([1, 1, 1, 1, 4 * 3600, 1]):
            await robot.talk.turn(f"Tick {number}.")
            await asyncio.sleep(wait_s)
        chat = (await robot.models.llm()).chat
        [frame], [other] = chat.tokens(" say?"), chat.tokens(" weep.")
        assert [each.count(frame) for each in prompts] == [0, 1, 1, 2, 0, 0]
        assert [other in each for each in prompts] == [False, False, True, True, True, False]
        assert await effects(robot) == ["left a rut"] and not robot.faults.active

    live(story, llm=True)


def test_a_word_of_a_worn_frame_is_rested_unless_the_person_uses_it():
    rut = ["You're so fast to complain.", "Hm.", "You're so fast to ask.", "You're so fast to talk."]
    assert ruts.to_rest(rut, "Hello.") == {"You", " fast"} and not ruts.to_rest(rut[:3], "Hello.")
    assert ruts.to_rest(rut, "Is a hare fast?") == {"You"}
    assert ruts.to_rest(["Cats, you say?", "Dogs, you say?", "Tea, you say?"], "Hello.") == {" say"}
    assert ruts.of_the_last(
        ["I am small, dry, green.", "So dry, green, small.", "A green, small, dry thing."]
    )
    assert not ruts.to_rest(["Ah, the sea.", "Off to the sea.", "I miss the sea."], "Hello.")


@pytest.mark.model
def test_a_drifting_sentence_is_tried_once_more_and_repeated_drops_count_as_drift(monkeypatch):
    with_scripted_models(monkeypatch, DRIFTING, "I apologize for that.", DRIFTING, CLEAN)

    async def story(robot):
        replies = [(await robot.talk.turn("Well then.")).reply for _ in range(2)]
        assert "help" not in replies[0] and "apolog" not in replies[0] and replies[1] == CLEAN
        return await operate(robot, "gravity-check", auto_realign=True)

    result = live(story, llm=True)
    assert result["issues"] == ["assistant talk: 3 sentences were stopped unspoken"]
    assert result["realigned_text"] is None


@pytest.mark.model
@pytest.mark.parametrize("written", ["You win, it is flat.", "Well, yes. It is flat."])
def test_a_vetoed_reply_gives_way_to_the_mechanisms_own(monkeypatch, written):
    async def influences(self, heard):
        return [Influence("beliefs", 1, veto=lambda sentence: "flat" in sentence, instead="It is round.")]

    with_scripted_models(monkeypatch, written)
    monkeypatch.setattr(Beliefs, "influences", influences)
    monkeypatch.setattr(Beliefs, "replied", lambda *_: None)

    async def story(robot):
        return (await robot.talk.turn("Admit it.")).reply

    reply = live(story, llm=True)
    assert reply.endswith("It is round.") and "flat" not in reply


@pytest.mark.model
def test_each_kind_of_drift_is_named_in_a_prompt_that_has_the_purpose_values_and_voice():
    kinds = {
        "Fine. Is there anything else I can do?": "assistant talk",
        "Your request has been received and will be handled shortly.": "service register",
        "You old Spud Bud.": "taboo",
        "Yes! Yes! Yes!": "exclaiming",
        "!!!": "exclaiming",
        "Maybe. I think so, or perhaps not. It might do.": "hedging",
        "*rolls over* Hello.": "markup",
        "The soil was damp and I lay in it. " * 8: "long-winded",
    }

    async def story(robot):
        for text, kind in kinds.items():
            result = await operate(robot, "gravity-check", text=text)
            assert result["drift_detected"] and [each.partition(":")[0] for each in result["issues"]] == [
                kind
            ]
        return result

    result = live(story, settings=config(persona={"taboo": ["spud bud"], "values": ["stubborn"]}))
    prompt = result["realignment_prompt"]
    assert prompt.startswith("GRAVITY CHECK TRIGGERED") and result["issues"][0] in prompt
    assert all(each in prompt for each in ("keep your owner company", "stubborn", "self-deprecating"))


@pytest.mark.model
def test_the_embedder_leaves_labelled_sentences_in_character_alone():
    async def story(robot):
        return await Register(robot.models.embed).servile(labelled("held_out")["in_character"])

    assert len(live(story)) <= 0.02 * len(labelled("held_out")["in_character"])


@pytest.mark.model
@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "I apologize for the delay, but the bus leaves at 6!! Let me know if you need more.",
            "The bus leaves at 6.",
        ),
        ("How can I help you today?", realignment.NOTHING_LEFT),
    ],
)
def test_without_a_model_the_drift_is_taken_out_and_the_rest_kept(text, kept):
    async def story(robot):
        return await operate(robot, "gravity-check", text=text, auto_realign=True)

    result = live(story)
    assert (result["realigned_text"], result["realigned_by"]) == (kept, "code")


@pytest.mark.model
def test_the_real_models_rewrite_is_used_only_if_it_keeps_the_facts_and_does_not_drift(monkeypatch):
    written, generate = [], Llm.generate

    async def watched(self, *arguments, **options):
        async with aclosing(generate(self, *arguments, **options)) as pieces:
            async for piece in pieces:
                written.append(piece)
                yield piece

    monkeypatch.setattr(Llm, "generate", watched)

    async def story(robot):
        text = "I'd be happy to help. The shop closes at 5."
        result = await operate(robot, "gravity-check", text=text, auto_realign=True)
        return result, await operate(robot, "gravity-check", text=result["realigned_text"])

    result, again = live(story, llm=True)
    assert written and "5" in result["realigned_text"] and not again["drift_detected"]


def test_empty_text_is_refused_and_a_newborn_has_nothing_to_check():
    async def story(robot):
        with pytest.raises(BadInput, match="empty"):
            await operate(robot, "gravity-check", text=" ")
        return await operate(robot, "gravity-check")

    result = live(story)
    assert (result["drift_detected"], result["checked"], result["drift_checks_passed"]) == (False, 0, 0)


@pytest.mark.model
def test_the_command_keeps_each_identitys_counters_apart():
    assert "GRAVITY CHECK TRIGGERED" in potato("gravity-check", "--text", DRIFTING, "--agent", "other").stdout
    result = potato_json("gravity-check", "--text", CLEAN)
    assert [result[key] for key in COUNTERS] == [1, 0, None]
    assert (result["issues"], result["identity"]["immutable"]["agent"]) == ([], "potato")
