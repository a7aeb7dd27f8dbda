"""The model's part in a dream: from a few memories to thirty to fifty words."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import aclosing
from random import Random

from potato.conversation.perspective import turned
from potato.inference.chat import Message
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling
from potato.memory.memories import Kind, Memory
from potato.voice.cleaner import clean

LEAST_WORDS, MOST_WORDS = 30, 50
_OPENING = "I dreamt"
_TRIES = 3
_INSTRUCTION = "You are a little potato. Turn your memories into a short, strange dream."
# One of each kind, since a small model takes its tone from the example that matches.
_EXAMPLES = (
    (
        "A gentle dream about: your bicycle is red; you made jam on Sunday.",
        "I dreamt your red bicycle was made of jam. We rode it across the ceiling, leaving sticky stripes."
        " I sat in the basket and rang the bell, and every ring turned into a small, polite Sunday.",
    ),
    (
        "A terrifying nightmare about: I was shut in a cupboard; you bought a piano.",
        "I dreamt I was shut in a cupboard that kept shrinking. Outside, your piano crept closer, grinding its"
        " white teeth. I screamed for you, but no sound came, and the door began to splinter.",
    ),
)


async def dream(llm: Llm, material: Sequence[Memory], random: Random) -> str | None:
    """None where the model will not write one of the right length."""
    messages = [Message("system", _INSTRUCTION)]
    for request, example in _EXAMPLES:
        messages += [Message("user", request), Message("assistant", example)]
    prompt = llm.chat.prompt([*messages, Message("user", _request(material))], _OPENING)
    avoid = tuple(llm.chat.tokens(example) for _, example in _EXAMPLES)
    banned = llm.chat.containing('\n*"#[(<:;“')
    for _ in range(_TRIES):
        sampling = Sampling(
            max_tokens=90,
            min_tokens=90,
            temperature=0.8,
            repeat_penalty=1.1,
            seed=random.getrandbits(32),
            avoid=avoid,
            banned=banned,
        )
        written = _OPENING
        async with aclosing(llm.generate(prompt, sampling, job=True)) as pieces:
            async for piece in pieces:
                written += piece
                if len(written.split()) > MOST_WORDS or _cut(written + " ", r"[.!?]"):
                    break
        if text := fitted(clean(written)):
            return text
    return None


def fitted(text: str) -> str | None:
    """The text up to its first full stop within the length, or failing that a comma."""
    if by_sentence := _cut(text + " ", r"[.!?]"):
        return by_sentence
    by_clause = _cut(text + " ", r",| (?:and|but|as|while|until)")
    return by_clause and re.sub(r"(,| \w+)$", ".", by_clause)


def _cut(text: str, ending: str) -> str | None:
    for stop in re.finditer(rf"(?:{ending})(?=\s)", text):
        if LEAST_WORDS <= len(text[: stop.start()].split()) <= MOST_WORDS:
            return text[: stop.end()]
    return None


def _request(material: Sequence[Memory]) -> str:
    """The memories set the tone as well as the subject. Whether it came out frightening is for the judge."""
    afraid = any(memory.kind is Kind.EPISODE for memory in material)
    subjects = "; ".join(_subject(memory) for memory in material)
    return f"A {'terrifying nightmare' if afraid else 'gentle dream'} about: {subjects}."


def _subject(memory: Memory) -> str:
    start = memory.text.encode()[:140].decode(errors="ignore")  # bytes bound the tokens, in any script
    text = start if start == memory.text else textwrap.shorten(start, len(start) - 1, placeholder="")
    if memory.kind is Kind.EPISODE:
        return re.sub(r" for [\d.]+ seconds?", "", text).rstrip(".")
    return turned(text)
