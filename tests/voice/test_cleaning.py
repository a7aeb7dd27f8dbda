import sys
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from potato.voice.cleaner import Cleaner, Piece, clean, pieces, sentences

CLEANED = [
    ("1. **Feed** the *cat* 🥔", "Feed the cat"),
    ("*sighs* I *really* mean it (laughs). [beeps]", "I really mean it."),
    ("*really*", "really"),
    ("Well *sighs deeply* I suppose.", "Well I suppose."),
    ("*Adjusts antenna* Hello. *happy potato noises*", "Hello."),
    ("Hello *waves a tiny arm* friend.", "Hello friend."),
    ("Hello there! *rolls ey", "Hello there!"),
    ("_yawns_ That is _very_ late.", "That is very late."),
    ("She *laughs* at it, and it *looks* fine.", "She laughs at it, and it looks fine."),
    ("*Star Wars* is old. I love *cats*.", "Star Wars is old. I love cats."),
    ("I (sniffles) miss you, and I am *sighs* old. Bye *waves*", "I miss you, and I am old. Bye"),
    ("I am *shivering* at the *waves*.", "I am shivering at the waves."),
    ("Potato (whispering): a * b", "a times b"),
    ("Maren (your sister) rang.", "Maren (your sister) rang."),
    ("3 * 4 is 12, as is 2*6 or **3** * 4.", "3 times 4 is 12, as is 2 times 6 or 3 times 4."),
    ("＊sighs＊ It is ∗so∗ late ✳", "It is so late"),
    ("# Jobs\n\n- Feed the cat\n* Walk the dog\n• Rest", "Jobs. Feed the cat. Walk the dog. Rest"),
    ("Two jobs: 1. Eat. 2. Sleep.", "Two jobs: Eat. Sleep."),
    ("1) Eat\r\n2) Sleep\r\n", "Eat. Sleep"),
    ("42.", "42."),
    ("4. Easy.", "4. Easy."),
    ("A line that\nwraps.", "A line that wraps."),
    ("Try:\n```sh\nrm *\n```\nThen `ls`.", "Try: Then ls."),
    ("> ~~Old~~ news\n---\n| a | b |", "Old news. a b"),
    ("<think>They said *hi*.\nHm.</think>Hi.", "Hi."),
    ("Hi. <think>never closed", "Hi."),
    ("**Potato:** Hello.\nAssistant: Hi.", "Hello. Hi."),
    ("Note: it rains.", "Note: it rains."),
    ("Bye.<|im_end|>\n<|im_start|>assistant\nHi.</s>[INST]<|endoft", "Bye. Hi."),
    ("[Memory: a sister] Yes.", "Yes."),
    ("See https://www.example.com/a_b?c=1,2.", "See example.com."),
    ("See [the map](https://example.com/x) or <https://example.org/y>.", "See the map or example.org."),
    ("Well" + "." * 500, "Well..."),
    ("Hm" + " ." * 500, "Hm."),
    ("…" * 50, ""),
    ("Love you 👩‍👩‍👧 ❤️ 🇬🇧! :) <3", "Love you!"),
    ("It is -5°C, 3 < 4 & 50% off.", "It is -5°C, 3 < 4 & 50% off."),
    ('She said "go!" and left.', 'She said "go!" and left.'),
    ("Zoë’s café", "Zoë's café"),
]
FRAGMENTS = [
    *'*_`()[]<>|.,!?:\n #-"3a＊🥔',
    "**",
    "```",
    "sighs",
    "Dr.",
    "<think>",
    "</think>",
    "1. ",
    "Cat",
    "www.",
]
replies = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join)


def streamed(tokens):
    cleaner = Cleaner()
    return [piece for token in tokens for piece in cleaner.feed(token)] + cleaner.finish()


@pytest.mark.parametrize(("written", "spoken"), CLEANED, ids=[text[:30] for text, _ in CLEANED])
def test_markup_goes_and_words_stay_wherever_a_token_ends(written, spoken):
    assert clean(written) == spoken
    assert streamed(written) == pieces(written)


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Lee comes at 9 a.m. sharp.",
        "It costs $3.50 or 1,000 beans.",
        "Pi is 3.14 or so.",
        "J. K. Rowling met the U.S. Army at 9 a.m. Monday.",
    ],
)
def test_no_sentence_ends_inside_a_name_a_time_or_a_number(text):
    assert sentences(f"{text} Good.") == [text, "Good."]


def test_a_price_split_between_tokens_is_one_number():
    assert streamed(["$3.", "50"]) == [Piece("$3.50", ends_sentence=False)]


def test_a_sentence_may_end_with_a_time():
    assert sentences("Come at 9 a.m. Bring soil.") == ["Come at 9 a.m.", "Bring soil."]


def test_the_first_clause_is_out_before_the_next_token():
    assert Cleaner().feed("Good morning,") == [Piece("Good morning,", ends_sentence=False)]


def test_the_robots_own_name_is_dropped_as_a_label():
    assert clean("Mister Spud: Hello.", names=["Mister Spud"]) == "Hello."


@settings(max_examples=400)
@given(replies, st.lists(st.integers(0, 120)))
def test_the_pieces_do_not_depend_on_the_tokens(text, cuts):
    edges = [0, *sorted(cuts), len(text) + 120]
    found = streamed(text[start:end] for start, end in pairwise(edges))
    assert found == pieces(text)
    assert not any(set(piece.text) & set("*＊`[]|\n🥔") or not piece.text.strip() for piece in found)


@given(st.lists(st.sampled_from(["I", "like", "warm", "soil,", "and", "you.", "It's", "$3.50", "Dr. Lee"])))
def test_plain_speech_is_left_alone(words):
    assert clean(" ".join(words)) == " ".join(words)


def test_no_asterisk_of_any_script_survives():
    everything = map(chr, range(sys.maxunicode + 1))
    stars = {
        c
        for c in everything
        if "ASTERISK" in unicodedata.name(c, "") or "*" in unicodedata.normalize("NFKC", c)
    }
    assert len(stars) > 30
    for star in stars:
        assert clean(f"{star}sighs{star} So {star}very{star} late{star}") == "So very late"


@pytest.mark.parametrize("unit", ["(", "[a. ", "<a ", "*a ", "a", "Dr. ", "+ 1 "])
def test_little_is_held_back_however_long_the_text(unit):
    cleaner = Cleaner()
    found = cleaner.feed(f"{unit * 3000} end. " + "Soil is good. " * 30)
    assert found[-1].ends_sentence
    assert max(len(piece.text) for piece in found) < 3000
