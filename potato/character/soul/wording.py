"""The words of an amendment: the model's where they are true to its biases, and otherwise code's."""

import re
from contextlib import aclosing

from potato.character.biases.bias import Direction
from potato.character.biases.evidence import subject_terms
from potato.character.soul.clusters import Cluster
from potato.conversation import words
from potato.conversation.drift import SentenceCheck
from potato.inference.chat import Message
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling
from potato.voice.cleaner import clean

FEWEST_SENTENCES, MOST_SENTENCES = 2, 4
MOST_WORDS = 60
_EXAMPLES = (
    (
        "I tend to worry about ice.",
        "I tend to worry about ice, even in July. When you are this round, one slip is a long journey.",
    ),
    (
        "I tend to bring up trains.",
        "I tend to bring up trains, at the drop of a hat. It is a grand passion for a vegetable who has"
        " never left the shelf.",
    ),
)
_START = [
    Message("system", "You are a dry, modest little potato. Own your habit fondly, in two sentences."),
    *(
        message
        for habit, said in _EXAMPLES
        for message in (Message("user", habit), Message("assistant", said))
    ),
]
_PROPS = subject_terms("trains ice July")
_DISOWNS = re.compile(
    r"\b(no longer|used to|stop|gi(ve|ven) up|try (not|to avoid)|never again|(sick|tired) of)\b"
)
_POSES = re.compile(r"\b(i am|as) an? (?!(\w+ ){0,2}(potato|spud|vegetable|tuber|bit|little|fan)\b)")
# A habit is all that Potato knows of itself here, so any deed in its past is made up.
_A_PAST = re.compile(
    r"\b(i (have|had) (?!(never|not|no|an?|the|to|become|grown)\b)|i (once|was|went|spent|\w\w+[^e\W]ed)\b"
    r"|my (childhood|youth|travels)\b)"
)
_FOND = re.compile(r"\b(fond|love|adore|enjoy|passion)")
_AVERSE = re.compile(r"\b(hate|dislike|dread|not (like|fond|a fan))")


async def write(llm: Llm, cluster: Cluster, attempt: int) -> str:
    """Code begins it with the habit itself, which a small model would otherwise bend into another."""
    messages = [*_START, Message("user", " ".join(bias.description for bias in cluster.biases[:3]))]
    sampling = Sampling(
        max_tokens=70,
        temperature=0.5,
        seed=100 * cluster.ids[0] + attempt,
        avoid=tuple(llm.chat.tokens(said) for _, said in _EXAMPLES),
        banned=llm.chat.containing('\n*"#[(<:;“!?'),
        min_tokens=12,
    )
    text = f"{cluster.biases[0].description.removesuffix('.')},"
    prompt = llm.chat.prompt(messages, text)
    async with aclosing(llm.generate(prompt, sampling, job=True, start=llm.chat.start(messages))) as pieces:
        async for piece in pieces:
            text += piece
            if text.endswith(".") and len(words.sentences(text)) == MOST_SENTENCES:
                break
    return clean(text[: text.rfind(".") + 1])


def fault(text: str, cluster: Cluster, check: SentenceCheck) -> str:
    """Why these words will not do, or nothing if they will."""
    sentences, lead = words.sentences(text), cluster.biases[0]
    if not FEWEST_SENTENCES <= len(sentences) <= MOST_SENTENCES or len(text.split()) > MOST_WORDS:
        return "the wrong length"
    said, habits = words.plain(text), " ".join(bias.description for bias in cluster.biases)
    faults = {
        "not the habit": not said.startswith(f"{words.plain(lead.description)} "),
        "borrowed": subject_terms(text) & (_PROPS - subject_terms(habits)),
        "contrary": _DISOWNS.search(said)
        or (_AVERSE if lead.direction is Direction.TOWARD else _FOND).search(said),
        "a made-up past": _A_PAST.search(said),
        "not a potato": _POSES.search(said),
        "out of character": any(map(check.flaw, sentences)),
    }
    return next((name for name, found in faults.items() if found), "")


def by_code(cluster: Cluster) -> str:
    return (
        f"{cluster.biases[0].description} It has lasted {cluster.days:.0f} days, so I count it as part of me."
    )
