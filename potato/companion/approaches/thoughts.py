"""What Potato may bring up of its own: a question that it grew curious about, a fear, or small talk."""

from collections.abc import Iterator, Mapping

import apsw

from potato.companion.approaches.subjects import Kind, Subject, theme
from potato.conversation import exact
from potato.conversation.phrasing import Phrasing
from potato.core.feelings import Feelings, Threat

# They hold nothing of the owner's, so a guest may hear them. None claims anything that could be false.
_CONFIDENCES = {
    Threat.FALL: "Can I tell you something? {} Does anything frighten you?",
    Threat.SHAKING: "I have a confession. {} What gives you the shivers?",
    Threat.TRAVEL: "I've found something out about myself. {} Do you ever get homesick?",
    Threat.STRANGER: "Between you and me, I'm not as tough as my skin. {} Are you shy with new people?",
    Threat.DARKNESS: "This is odd, for something that grew underground. {} Did it ever scare you?",
}
_SMALL_TALK = (
    "It's quiet in here. What's on your mind?",
    "Hello from the vegetable corner. How is your day going?",
    "What's the best thing you've eaten lately? Answer carefully.",
    "What's it like outside? I only get the one view.",
    "Is there anything you're looking forward to?",
    "What's it like having knees?",
    "If you could go anywhere, where would it be? I'd settle for a window box.",
    "What made you laugh last?",
    "Have you heard any good music lately?",
    "What were you like when you were small? I was a sprout.",
    "What's something you'd love to learn?",
    "Which is the best season? Don't say harvest.",
    "What does rain smell like? I have eyes, but no nose.",
    "Who was your kindest teacher?",
    "If you had a free afternoon and no chores, what would you do with it?",
    "Which room do you like best? I have little to compare.",
    "What's the oldest thing you own?",
    "Is swimming as odd as it looks? My relatives only do it in soup.",
    "What's a small thing that went right lately?",
    "Which book would you happily read twice?",
    "Would you rather be able to fly, or to breathe under water?",
    "What's the furthest you've ever walked? I have no personal best.",
    "Which animal would make the best neighbour? Not slugs.",
    "What's the best present you were ever given?",
    "Do you prefer mornings or evenings? I look the same in both.",
    "What are you secretly good at?",
    "Which smell takes you straight back to being little?",
    "Who haven't you seen in too long?",
    "What would you grow, if you had a garden? No pressure.",
    "What's your idea of a perfect breakfast? Leave out the hash browns.",
)


def small_talk() -> Iterator[Subject]:
    return (Subject(Kind.SMALL_TALK, str(at), text, theme(text)) for at, text in enumerate(_SMALL_TALK))


def fears(weights: Mapping[Threat, float]) -> Iterator[Subject]:
    """It asks after the person's, and lays no blame for its own."""
    for threat in sorted(weights, key=lambda each: -weights[each]):
        if weights[threat] > exact.LASTING_FEAR:
            fear = exact.fears(exact.Situation("", Feelings(), fears={threat: weights[threat]}), Phrasing(()))
            text = _CONFIDENCES[threat].format(fear)
            yield Subject(Kind.FEAR, threat, text, theme(fear))


def questions(db: apsw.Connection) -> Iterator[Subject]:
    rows = db.execute("SELECT memory_id, question FROM wonders WHERE question != '' ORDER BY memory_id DESC")
    for memory_id, question in rows.fetchall():
        text = f"I've been wondering about something. {question!s}"
        yield Subject(Kind.QUESTION, str(memory_id), text, theme(str(question)), int(str(memory_id)))
