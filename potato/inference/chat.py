"""Messages to tokens, through the model's own chat template. What a message says is never a control token."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, Protocol

from jinja2 import TemplateError

Tokens = Sequence[int]
# Takes the messages as dicts, and whether to end with the assistant's header.
Template = Callable[[list[dict[str, str]], bool], str]
_SLOT = re.compile("\ue000(\\d+)\ue001")


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str


class Vocabulary(Protocol):
    pieces: list[bytes]  # by token; empty for a control token
    control: dict[str, int]
    start: list[int]  # what every prompt must begin with

    def tokenize(self, text: str) -> list[int]: ...


class Chat:
    """The template is filled with numbered slots and cut at its control tokens before any words go in."""

    def __init__(self, vocabulary: Vocabulary, template: Template) -> None:
        self._vocabulary = vocabulary
        self._template = template
        longest_first = sorted(vocabulary.control, key=len, reverse=True)
        self._controls = re.compile(f"({'|'.join(map(re.escape, longest_first)) or '(?!)'})")
        self._takes_notes = self._keeps_order("system", "user", "assistant", "user", "system")
        self._containing: dict[str, frozenset[int]] = {}

    def tokens(self, text: str) -> list[int]:
        return self._vocabulary.tokenize(text)

    def plain(self, text: str) -> list[int]:
        """A prompt for the model to carry on, with no template."""
        return self._vocabulary.start + self.tokens(text)

    def prefix(self, messages: Sequence[Message]) -> list[int]:
        """The messages alone: the start of any prompt that goes on from them."""
        return self._render(messages, None)

    def prompt(self, messages: Sequence[Message], opening: str = "") -> list[int]:
        """The messages, then the start of the model's reply."""
        return self._render(messages, opening)

    def start(self, messages: Sequence[Message]) -> int:
        """How many leading tokens of their prompt stay the same whatever the last message says."""
        one, other = (self.prompt([*messages[:-1], Message(messages[-1].role, text)]) for text in "a?")
        return next(index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)

    def containing(self, characters: str) -> frozenset[int]:
        """Every token that holds one of these characters."""
        if characters not in self._containing:
            found = re.compile(b"|".join(re.escape(character.encode()) for character in characters)).search
            pieces = enumerate(self._vocabulary.pieces)
            self._containing[characters] = frozenset(token for token, piece in pieces if found(piece))
        return self._containing[characters]

    def _render(self, messages: Sequence[Message], opening: str | None) -> list[int]:
        if not self._takes_notes:
            messages = _alternating(messages)
        texts = [*(message.text for message in messages), opening or ""]
        frame = self._frame([message.role for message in messages], reply=opening is not None)
        tokens: list[int] = []
        for index, part in enumerate(self._controls.split(f"{frame}\ue000{len(messages)}\ue001")):
            if index % 2:
                tokens.append(self._vocabulary.control[part])
            else:
                tokens += self.tokens(_SLOT.sub(lambda slot: texts[int(slot[1])], part))
        start = self._vocabulary.start
        return tokens if tokens[: len(start)] == start else start + tokens

    def _frame(self, roles: Sequence[str], *, reply: bool) -> str:
        slots = [{"role": role, "content": f"\ue000{index}\ue001"} for index, role in enumerate(roles)]
        return self._template(slots, reply)

    def _keeps_order(self, *roles: str) -> bool:
        """Templates may refuse a system message after the first, drop it, or move it to the top."""
        try:
            return _SLOT.findall(self._frame(roles, reply=True)) == [str(n) for n in range(len(roles))]
        except (ValueError, TemplateError):
            return False


def _alternating(messages: Sequence[Message]) -> list[Message]:
    """User and assistant by turns, with each system message joined to the user's words beside it."""
    runs = groupby(messages, lambda message: message.role == "assistant")
    turns = [Message("assistant" if own else "user", "\n\n".join(m.text for m in run)) for own, run in runs]
    return [Message("user", ""), *turns] if turns and turns[0].role == "assistant" else turns
