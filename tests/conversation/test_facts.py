"""Facts are learnt from the owner's own words, confirmed, corrected and erased with their source."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.conversation import claims, facts, learning, questions, words
from potato.conversation.clauses import clauses
from potato.conversation.perspective import turned
from potato.memory import memories
from potato.memory.memories import Kind
from tests.support import live, operate


def standing_after(*said):
    async def story(robot):
        for text in said:
            await robot.talk.turn(text)
        return sorted(fact.statement for fact in await robot.store.read(facts.current))

    return live(story)


def test_a_repeat_confirms_and_a_correction_replaces_but_keeps_the_history():
    async def story(robot):
        for text in ("I'm Ana", "I'm Ana."):
            await robot.talk.turn(text)
        assert "you're Anna" in (await robot.talk.turn("Actually it's Anna")).reply
        assert "you're Anna" in (await robot.talk.turn("what's my name")).reply
        [now] = await robot.store.read(facts.current)
        assert (now.statement, now.quote) == ("I'm Anna", "Actually it's Anna")
        history = await robot.store.read(lambda db: facts.history(db, now.claim.slot))
        assert [fact.claim.value for fact in history] == ["Ana", "Ana", "Anna"]
        effects = "SELECT effect FROM ledger WHERE mechanism = 'facts' ORDER BY id"
        assert await robot.store.read(lambda db: db.execute(effects).get) == [
            "learnt",
            "confirmed",
            "corrected",
        ]

    live(story)


@pytest.mark.parametrize(
    ("said", "standing"),
    [
        (["I live in Leeds.", "I've moved to York."], ["I've moved to York"]),
        (["my boss is called greg", "not greg, craig"], ["my boss is called craig"]),
        (["My exam is on Tuesday at 3.", "No wait, it's Friday."], ["My exam is on Friday at 3"]),
        (["I like jazz.", "I don't like jazz any more."], ["I don't like jazz any more"]),
        (["I'm allergic to nuts.", "Sorry, I meant I'm allergic to eggs."], ["I'm allergic to eggs"]),
        (
            ["I'm allergic to nuts.", "I'm allergic to eggs."],
            ["I'm allergic to eggs", "I'm allergic to nuts"],
        ),
        (["I live in York.", "I don't live in Paris."], ["I live in York"]),
        (
            ["I'm Ana.", "Actually it's raining.", "i'm peckish", "I'm Nigerian.", "Call me later."],
            ["I'm Ana"],
        ),
        (["My dog is called Rex.", "my dog is fat"], ["My dog is called Rex"]),
        (["My friend is Al.", "My friend is Bo."], ["My friend is Al", "My friend is Bo"]),
        (["My aunt is called Bo.", "She lives in Oslo."], ["My aunt is called Bo", "my aunt lives in Oslo"]),
    ],
)
def test_only_a_correction_replaces_a_fact(said, standing):
    assert standing_after(*said) == standing


def test_small_talk_questions_and_wishes_make_no_facts():
    assert not standing_after(
        "Hello there!",
        "I'm tired.",
        "I'm a bit of a mess today.",
        "The weather is lovely.",
        "I love you.",
        "My day was awful.",
        "Is my sister called Maren?",
        "is my birthday in may",
        "If I lived in Rome I would be happy.",
        "You are a potato.",
        "Somebody parked across the gate.",
    )


def test_dreams_and_words_that_may_be_a_televisions_are_no_source():
    async def story(robot):
        text = "My sister is called Zelda."
        await robot.store.write(lambda tx: learning.learn(tx, memories.add(tx, text, Kind.DREAM), text))
        assert "Zelda" not in (await robot.talk.turn("What is my sister called?")).reply
        await robot.talk.turn("I live in Gotham.", "voice", learn=False)
        assert not await robot.store.read(facts.current)
        await robot.talk.turn("I'm Ana.")
        assert "tell me again" in (await robot.talk.turn("Actually it's Bruce.", "voice", learn=False)).reply
        assert [fact.statement for fact in await robot.store.read(facts.current)] == ["I'm Ana"]

    live(story)


def test_a_fact_needs_a_quote_from_its_memory():
    async def story(robot):
        await robot.store.write(
            lambda tx: learning.learn(tx, memories.add(tx, "Nice day."), "I live in Rome.")
        )
        assert not await robot.store.read(facts.current)

    live(story)


def test_memory_add_corrects_too_and_erasing_the_correction_undoes_it():
    async def story(robot):
        await operate(robot, "memory add", text="My dentist is Dr. Lee.")
        correction = await operate(robot, "memory add", text="My dentist is Dr. Rao.")
        assert "Dr. Rao" in (await robot.talk.turn("Who's my dentist?")).reply
        await robot.memory.forget([correction["id"]])
        assert "Dr. Lee" in (await robot.talk.turn("Who's my dentist?")).reply

    live(story)


@pytest.mark.parametrize(
    ("said", "back"),
    [
        ("My sister is called Maren.", "your sister is called Maren"),
        ("I was sure we'd lost our keys", "you were sure you'd lost your keys"),
        ("I think you are the best thing I gave myself", "you think I am the best thing you gave yourself"),
        ("Maren gave you to me in the US", "Maren gave me to you in the US"),
    ],
)
def test_words_are_said_back_as_the_persons(said, back):
    assert turned(said) == back


WORDS = "I my the is not it's called actually , . ? Ana sister 's no her what do live in at 3 and \" ( \\"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=10).map(" ".join))
def test_any_text_is_read_without_error_and_quoted_word_for_word(text):
    questions.question(text)
    for clause in clauses(text):
        assert clause in words.straight(text)
        claims.claim(clause)


def test_a_misheard_question_is_answered_and_never_kept_as_a_statement():
    async def story(robot):
        for text in ("My passport is in the bread bin.", "My exam is on Friday."):
            await robot.memory.remember(text)
        for heard in ("Wears my passport.", "Wear is my passport.", "Put ado where is my passport."):
            assert "bread bin" in (await robot.talk.turn(heard)).reply
        assert "Friday" in (await robot.talk.turn("Win is my exam.")).reply
        await robot.talk.turn("My sister is called Maren.")
        for heard in ("Was my sister called.", "Was his my sister called"):
            assert "Maren" in (await robot.talk.turn(heard)).reply
        await robot.talk.turn("Watts my blood type.")
        assert "don't remember" in (reply := (await robot.talk.turn("What's my blood type?")).reply)
        assert "blood" not in reply
        assert not any(map(questions.is_question, ("I know where my keys are.", "Tom is my brother.")))

    live(story)


def test_a_hundred_facts_are_at_hand_and_asking_for_an_older_one_brings_it_back():
    async def story(robot):
        def tell(tx):
            for text in ("My aunt is called Bo.", *(f"I like tune{n}." for n in range(110))):
                learning.learn(tx, memories.add(tx, text), text)

        await robot.store.write(tell)
        assert len(await robot.store.read(facts.working_set)) == 100
        assert not (await robot.talk.turn("I saw my aunt today.")).recalled
        assert "Bo" in (await robot.talk.turn("What is my aunt called?")).reply
        assert (await robot.talk.turn("I rang my aunt today.")).recalled

    live(story)


def test_asking_what_to_do_or_for_a_joke_goes_to_the_model_unless_a_memory_answers():
    async def story(robot):
        for text in ("My neighbour is called Olly.", "I take my coffee black.", "I pay my rent by cheque."):
            await robot.memory.remember(text)
        for text in (
            "How do I say thank you in German?",
            "Can I sue my neighbour?",
            "How do I cancel my subscription?",
            "Is there more I should consider?",
            "What happens if I miss my train?",
            "Do I have to pay tax on my savings?",
            "Tell me a joke to cheer us both up.",
            "Can you tell me a story about my neighbour?",
        ):
            assert (await robot.talk.turn(text)).route == "chat", text
        assert "black" in (await robot.talk.turn("How do I take my coffee?")).reply
        assert "cheque" in (await robot.talk.turn("How do I pay my rent?")).reply
        assert (await robot.talk.turn("How do I like my eggs?")).route == "abstained"

    live(story)


def test_small_talk_of_a_person_brings_no_dated_fact_to_the_model():
    async def story(robot):
        for text in ("My sister Maren lives in Oslo.", "Maren is coming to stay on Thursday."):
            await robot.talk.turn(text)
        for number in range(10):  # until those are out of the prompt
            await robot.talk.turn(f"Tick {number}.")
        return [each.text for each in (await robot.talk.turn("Say hello to Maren.")).recalled]

    assert set(live(story)) == {"My sister Maren lives in Oslo."}
