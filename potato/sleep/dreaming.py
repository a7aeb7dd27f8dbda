"""The model's part in a dream: from a few memories to thirty to fifty words."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass
from random import Random

from potato.conversation.perspective import turned
from potato.inference.chat import Message
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling
from potato.memory.memories import Kind, Memory
from potato.voice.cleaner import clean

LEAST_WORDS, MOST_WORDS = 30, 50
_OPENING = "I dreamt"
_TRIES = 4
# From the examples below. A dream that borrows one speaks of something that the owner never had.
_PROPS = re.compile(r"\b(bicycle|jam|uncle|Bram|piano|coat)\b")


@dataclass(frozen=True)
class _Tone:
    """A small model takes its tone from the examples, and without a twist it only recites the memories."""

    name: str
    examples: tuple[tuple[str, str], ...]
    twists: tuple[str, ...]


_GENTLE = _Tone(
    "a gentle, silly dream",
    (
        (
            "your bicycle is red; you made jam on Sunday. We are on the ceiling",
            "I dreamt your red bicycle was made of jam. We rode it across the ceiling, leaving sticky"
            " stripes. I rang the bell from the basket, and each ring turned into a small, polite Sunday.",
        ),
        (
            "your uncle is called Bram; the train was late. It is snowing flour",
            "I dreamt your uncle Bram was driving a train through warm drifts of flour. It was so late that"
            " it arrived last year. We laughed, and he baked the tickets into little buns for us.",
        ),
    ),
    (
        "We are on the moon",
        "We are sailing in a teacup",
        "Everything is made of butter",
        "We are floating among clouds",
        "The furniture is dancing",
        "We are tiny, in a sunny garden",
        "It is raining petals",
        "The vegetables are singing",
        "We are at a picnic with the stars",
        "I have grown wings",
    ),
)
_TERRIFYING = _Tone(
    "a terrifying nightmare",
    (
        (
            "I was shut in a cupboard; you bought a piano. The walls are moving",
            "I dreamt I was shut in a cupboard that kept shrinking. Outside, your piano crept closer,"
            " grinding its teeth. I screamed for you, but no sound came, and the door began to splinter.",
        ),
        (
            "I was left in the rain; your coat is green. I cannot breathe",
            "I dreamt I was left in freezing black rain, terrified, while the water rose over my eyes."
            " Your green coat floated past with nobody inside. I choked, and something dragged me under.",
        ),
    ),
    (
        "Something is chasing me",
        "I am trapped and cannot escape",
        "Nobody hears me scream",
        "The shadows have claws",
        "I am cracking apart",
        "The darkness is swallowing me",
        "A giant peeler is hunting me",
        "I am lost and terrified",
    ),
)


async def dream(llm: Llm, material: Sequence[Memory], random: Random) -> str | None:
    """None where the model will not write one of its own, at the right length."""
    # The memories set the tone as well as the subject. Whether it came out frightening is for the judge.
    tone = _TERRIFYING if any(memory.kind is Kind.EPISODE for memory in material) else _GENTLE
    messages = [Message("system", f"You are a little potato. Turn your memories into {tone.name}.")]
    for request, example in tone.examples:
        messages += [Message("user", f"Memories: {request}."), Message("assistant", example)]
    request = f"Memories: {'; '.join(map(_subject, material))}. {random.choice(tone.twists)}."
    messages.append(Message("user", request))
    prompt, start = llm.chat.prompt(messages, _OPENING), llm.chat.start(messages)
    avoid = tuple(llm.chat.tokens(example) for _, example in tone.examples)
    banned = llm.chat.containing('\n*"#[(<:;“')
    for _ in range(_TRIES):
        sampling = Sampling(
            max_tokens=90,
            min_tokens=90,
            temperature=0.7,
            repeat_penalty=1.05,
            seed=random.getrandbits(32),
            avoid=avoid,
            banned=banned,
        )
        written = _OPENING
        async with aclosing(llm.generate(prompt, sampling, job=True, start=start)) as pieces:
            async for piece in pieces:
                written += piece
                if len(written.split()) > MOST_WORDS or _cut(written + " ", r"[.!?]"):
                    break
        text = fitted(clean(written))
        if text and set(_PROPS.findall(text)) <= set(_PROPS.findall(request)):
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


def _subject(memory: Memory) -> str:
    start = memory.text.encode()[:140].decode(errors="ignore")  # bytes bound the tokens, in any script
    text = start if start == memory.text else textwrap.shorten(start, len(start) - 1, placeholder="")
    if memory.kind is Kind.EPISODE:
        return re.sub(r" for [\d.]+ seconds?", "", text).rstrip(".")
    return turned(text)
