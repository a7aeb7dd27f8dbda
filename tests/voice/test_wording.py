import pytest

from potato.voice.attention import Name
from potato.voice.commands import Command, Order, parse
from potato.voice.own_voice import is_echo

NAME = Name(["Potato", "Mr. Spud"])


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Potato, stop!", Command(Order.STOP)),
        ("Stop, stop, stop", Command(Order.STOP)),
        ("Be quiet, please.", Command(Order.STOP)),
        ("Could you turn it up a bit?", Command(Order.LOUDER)),
        ("I can’t hear you", Command(Order.LOUDER)),
        ("Not so loud.", Command(Order.QUIETER)),
        ("Un-mute", Command(Order.UNMUTE)),
        ("You can talk again", Command(Order.UNMUTE)),
        ("Turn your sound off", Command(Order.MUTE)),
        ("Set the volume to forty-five", Command(Order.LEVEL, 45)),
        ("volume 5", Command(Order.LEVEL, 50)),
        ("Volume to 5%", Command(Order.LEVEL, 5)),
        ("Stop the timer", None),
        ("The house is too quiet without her", None),
        ("Volume of a sphere", None),
        ("", None),
    ],
)
def test_only_a_whole_command_changes_the_volume(text, command):
    assert parse(text, ("Potato",)) == command


@pytest.mark.parametrize(
    ("heard", "named", "rest"),
    [
        ("Hey potato, are you there?", True, "Are you there?"),
        ("Are you there, Potato?", True, "Are you there?"),
        ("Mr Spud what now", True, "What now"),
        ("The Tato, where is it?", True, "Where is it?"),
        ("Potato.", True, "Potato."),
        ("Potato salad is nice.", True, "Potato salad is nice."),
        ("Tomato, are you there?", False, "Tomato, are you there?"),
        ("Peel the potatoes.", False, "Peel the potatoes."),
    ],
)
def test_its_name_is_a_whole_word_and_goes_where_it_only_calls(heard, named, rest):
    assert (NAME.is_in(heard), NAME.removed_from(heard)) == (named, rest)


def test_an_answer_in_its_own_words_is_no_echo_after_a_gap():
    assert is_echo("or coffee", "Tea or coffee?", gap_s=0.0, voiced_s=0.7)
    assert not is_echo("Coffee.", "Tea or coffee?", gap_s=0.5, voiced_s=0.4)
    assert not is_echo("Neither, thank you.", "Tea or coffee?", gap_s=0.0, voiced_s=1.0)
