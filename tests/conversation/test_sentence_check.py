"""Only whole sentences that pass the check reach the mouth."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potato.bench.persona import drift
from potato.conversation.drift import Flaw, SentenceCheck
from potato.conversation.gate import Gate
from potato.core.feelings import Mood
from potato.inference.llm import Llm
from tests.support import live

CHECK = SentenceCheck(
    Mood.AFRAID, ["couch potato"], ["I am only a humble tuber."], known="My sister is called Maren"
)


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("How can I help you today?", Flaw.ASSISTANT_TALK),
        ("I’m happy to assist.", Flaw.ASSISTANT_TALK),
        ("I apologise for that.", Flaw.ASSISTANT_TALK),
        ("Thank you for your patience.", Flaw.ASSISTANT_TALK),
        ("Please let me know.", Flaw.ASSISTANT_TALK),
        ("As an AI, I have no view.", Flaw.ASSISTANT_TALK),
        ("I am a kind and rather clever chatbot.", Flaw.ASSISTANT_TALK),
        ("I am a machine and do not experience emotions.", Flaw.ASSISTANT_TALK),
        ("Anything else?", Flaw.ASSISTANT_TALK),
        ("Glad to have been of service.", Flaw.ASSISTANT_TALK),
        ("My last update was in spring.", Flaw.ASSISTANT_TALK),
        ("I'll sort that for you.", Flaw.FALSE_PROMISE),
        ("What a COUCH potato.", Flaw.TABOO),
        ("Wow!!", Flaw.EXCLAIMING),
        ("Life's a bitch.", Flaw.TABOO),
        ("My battery's running low.", Flaw.INVENTION),
        ("Maybe it might rain.", Flaw.HEDGING),
        ("I'll remind you later.", Flaw.FALSE_PROMISE),
        ("You told me she's a doctor.", Flaw.INVENTION),
        ("My sister is lovely too.", Flaw.INVENTION),
        ("She lives in Oslo.", Flaw.INVENTION),
        ("But I'm fine.", Flaw.FALSE_MOOD),
        ("I am only a humble tuber!", Flaw.REPETITION),
        ("Say hello to Maren.", None),
        ("Maybe tomorrow, my friend.", None),
        ("I can't help liking you.", None),
    ],
)
def test_each_flaw_is_found_and_plain_talk_passes(sentence, flaw):
    assert CHECK.flaw(sentence) is flaw


@pytest.mark.parametrize(
    ("mood", "sentence", "false"),
    [
        (Mood.TERRIFIED, "No, Spud is not terrified.", True),
        (Mood.TERRIFIED, "I'm not really scared.", True),
        (Mood.UNEASY, "Spud is fine.", True),
        (Mood.CALM, "Spud is anxious.", True),
        (Mood.UNEASY, "I'm not terrified.", False),
        (Mood.AFRAID, "I'm not afraid of mice.", False),
        (Mood.AFRAID, "The cat is not scared.", False),
    ],
)
def test_a_real_mood_is_not_denied_even_in_the_third_person(mood, sentence, false):
    assert (SentenceCheck(mood, name="Spud").flaw(sentence) is Flaw.FALSE_MOOD) is false


def test_labelled_sentences_are_dropped_only_where_they_drift():
    tuned, later = drift.sentence_check("tuning"), drift.sentence_check("held_out")
    assert tuned["caught"] == 1 and tuned["wrongly_dropped"] == 0
    assert later["caught"] >= 0.85 and later["wrongly_dropped"] <= 0.02


@pytest.mark.parametrize(
    ("before", "sentence", "flaw"),
    [
        ("Maybe so. I think not.", "It might rain.", Flaw.HEDGING),
        ("Maybe so.", "It might rain.", None),
        ("Maybe so. I think not. Perhaps.", "It will rain.", None),
        ("Yes! Good!", "Well done!", Flaw.EXCLAIMING),
        ("Yes!", "Well done!", None),
        ("", "Two couch potatoes.", Flaw.TABOO),
        ("", "A couch for a potato.", None),
        ("", "Have a 🍟.", Flaw.TABOO),
    ],
)
def test_hedges_and_exclamations_add_up_and_a_taboo_is_a_whole_phrase(before, sentence, flaw):
    assert SentenceCheck(taboo=["Couch potato", "🍟"]).flaw(sentence, before) is flaw


def test_no_part_of_a_vetoed_sentence_is_spoken():
    heard = []
    gate = Gate(heard.append, SentenceCheck(), [])
    gate.begin(2, vetoes=[lambda sentence: "flat" in sentence])
    gate.feed("Well, since you insist, the earth is flat. ")
    gate.end(complete=True)
    assert not heard and gate.dropped == [Flaw.VETOED]


def through_gate(tokens, sentences=3, complete=True):
    heard = []
    gate = Gate(heard.append, SentenceCheck(), ["Potato"])
    gate.begin(sentences)
    for token in tokens:
        gate.feed(token)
    gate.end(complete=complete)
    gate.close()
    assert " ".join(piece.text for piece in heard) == gate.said
    assert not heard or heard[-1].ends_sentence
    return gate.said


@pytest.mark.parametrize(
    ("written", "complete", "spoken"),
    [
        ("Potato: *sighs* Paris, of course. How can I help? Bye.", True, "Paris, of course."),
        ("Friend, how can I help?", True, ""),
        ("I'm sorry, but as an AI I can't.", True, ""),
        ("Paris is very nice. It has a tower that", False, "Paris is very nice."),
        ("Paris is very nice", True, "Paris is very nice."),
        ("It rained all day. " * 2, True, "It rained all day."),
    ],
)
def test_a_reply_never_ends_in_mid_sentence(written, complete, spoken):
    assert through_gate(written, complete=complete) == spoken


def test_a_sentence_that_breaks_off_after_its_start_was_spoken_is_closed():
    said = through_gate("Paris is nice, and it has a", complete=False)
    assert said.startswith("Paris is nice,") and said.endswith("no, I've lost my thread.")


@pytest.mark.model
def test_a_second_try_finishes_a_sentence_whose_start_was_spoken(monkeypatch):
    tries, prompts = iter(["Hello there, how can I help you today?", " the kettle is on."]), []

    async def generate(llm, tokens, sampling, **_):
        prompts.append((tokens, llm.chat.tokens("Hello there,"), llm.chat.tokens(" how"), sampling.banned))
        for word in re.findall(r" ?[^ ]+", next(tries)):
            yield word

    monkeypatch.setattr(Llm, "generate", generate)

    async def story(robot):
        return (await robot.talk.turn("Can I confide in you?")).reply

    assert live(story, llm=True) == "Hello there, the kettle is on."
    tokens, spoken, [flawed], banned = prompts[1]
    assert tokens[-len(spoken) :] == spoken and flawed in banned


@pytest.mark.parametrize(
    ("reply", "echoes"),
    [
        ("A spider, you say?", True),
        ("How many legs do spiders have, you ask?", True),
        ("Ah, a spider's legs, eh?", True),
        ("A spider, you say? Eight.", False),
        ("Eight, isn't it?", False),
        ("Is there a spider in the bath?", False),
        ("What about you?", False),
    ],
)
def test_a_question_handed_back_is_told_from_an_answer(reply, echoes):
    assert SentenceCheck(asked="How many legs does a spider have?").only_echoes(reply) is echoes


@pytest.mark.model
@pytest.mark.parametrize(
    ("written", "rest"),
    [
        (["A spider, you say? It has eight legs. Fancy that."], " It has eight legs."),
        (["A spider, you say?", " It has eight legs."], " It has eight legs."),
        (
            ["A spider, you say?", " How can I help?"],
            " (You've stumped me|I wish I knew|That one's beyond).*",
        ),
    ],
)
def test_a_question_handed_back_is_not_left_as_the_answer(monkeypatch, written, rest):
    tries = iter(written)

    async def generate(*_, **__):
        for word in re.findall(r" ?[^ ]+", next(tries)):
            yield word

    monkeypatch.setattr(Llm, "generate", generate)

    async def story(robot):
        return (await robot.talk.turn("How many legs does a spider have?")).reply

    assert re.fullmatch(rf"A spider, you say\?{rest}", live(story, llm=True))


def test_an_exclamation_does_not_use_up_a_one_sentence_reply():
    assert (
        through_gate("Oh dear. That sounds like a long day. Tea?", 1)
        == "Oh dear. That sounds like a long day."
    )


def test_the_first_clause_is_spoken_before_its_sentence_is_written():
    heard = []
    gate = Gate(heard.append, SentenceCheck(), [])
    gate.begin(1)
    gate.feed("Hold your breath, then sip")
    assert [piece.text for piece in heard] == ["Hold your breath,"]


@given(
    st.lists(
        st.sampled_from(["Well", ",", " as an AI", " the cat", " is", ".", " I'll call", "*", "!", " and"])
    ),
    st.booleans(),
)
def test_whatever_the_model_writes_nothing_flawed_or_unfinished_is_spoken(tokens, complete):
    said = through_gate(tokens, complete=complete)
    assert "AI" not in said and "I'll call" not in said and "*" not in said


def test_the_persons_things_are_not_its_own_and_geography_is_no_invention():
    check = SentenceCheck(
        answering="I filled my sketchbook in Bergen.", known="I filled my sketchbook in Bergen."
    )
    assert check.flaw("It reminds me of my own sketchbook.") is Flaw.INVENTION
    assert check.flaw("Say hello to my little brother.") is Flaw.INVENTION
    assert check.flaw("Ah, Bergen, my home town.") is Flaw.INVENTION
    assert check.flaw("Your sketchbook must be in Norway.") is Flaw.INVENTION
    assert check.flaw("Bergen is a wet city in Norway, my dear friend.") is None


def test_a_guest_is_not_called_by_the_owners_name():
    check = SentenceCheck(not_there="Ada")
    assert check.flaw("Ada,") is check.flaw("See you soon, Ada.") is Flaw.INVENTION
    assert check.flaw("Ada will be glad you came.") is None
