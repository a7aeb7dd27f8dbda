"""The prompt: a fixed start, standing lines, then turns. It grows at its end, so the cache stays valid."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from potato.conversation import standing, turns
from potato.conversation.phrasing import listed
from potato.conversation.turns import Turn
from potato.core.config.persona import PersonaConfig
from potato.core.errors import BadInput
from potato.core.feelings import Mood
from potato.inference.chat import Message
from potato.inference.errand import shared_start

if TYPE_CHECKING:
    from potato.inference.llm import Llm

START_TOKENS = 600
SAID_TOKENS = 160  # of one message; the model reads a long one's two ends, and the store keeps it all
WAIT_TOKENS = 96  # of earlier turns that a waiting person may have to sit through
# Every token in the cache slows every later one, so the turns are kept well short of what would fit.
COMPACT_ABOVE_TOKENS, COMPACT_TO_TOKENS = 560, 380
MOST_TOKENS = 900
REPEATED_EXAMPLES = 3  # after the standing lines, which put the earlier ones out of the model's mind


def note(name: str, mood: Mood = Mood.CALM, remembered: Sequence[str] = ()) -> str:
    """Empty when calm with nothing recalled: a person waits for every token of it."""
    feels = [f"{name} is {mood}."] if mood is not Mood.CALM else []
    return " ".join([*feels, *(f"{name} remembers: {each}." for each in remembered)])


def _noted_examples(name: str) -> list[Turn]:
    """Without these, the model takes a note for something that the person said."""
    return [
        Turn(
            "I'm seeing my uncle later.",
            "Ask after the bees, from a safe distance.",
            note(name, remembered=["your uncle keeps bees"]),
        ),
        Turn("Shall we have lunch?", "Yes, but stay close to me.", note(name, Mood.AFRAID)),
    ]


def fixed_start(persona: PersonaConfig) -> list[Message]:
    owner = f" Your owner is {persona.owner}." if persona.owner else ""
    address = f" You call your owner {persona.address}." if persona.address else ""
    values = f" You are {listed(persona.values)}." if persona.values else ""
    who = in_character(persona, f"You live to {persona.purpose}.{owner}{address}{values}")
    return [Message("system", who), *_messages([*_noted_examples(persona.name), *_examples(persona)])]


def in_character(persona: PersonaConfig, particulars: str) -> str:
    """An instruction, inside the persona's own words.

    A bare one that no example shows reads as the start of a new chat, and the model is an assistant again.
    """
    manner = f"Your humour is {persona.tone}. You reply in one short sentence."
    return f"You are {persona.name}, a small talking potato. {particulars} {manner}"


def _standing_turn(persona: PersonaConfig, lines: Sequence[str]) -> Turn:
    """The lines ride on an example."""
    example = (_examples(persona) or _noted_examples(persona.name))[0]
    particulars = " ".join([f"You live to {persona.purpose}.", *lines])
    return replace(example, note=in_character(persona, particulars))


def _examples(persona: PersonaConfig) -> list[Turn]:
    return [Turn(example.person, example.reply) for example in persona.examples]


def _messages(exchanges: Sequence[Turn]) -> list[Message]:
    messages = []
    for turn in exchanges:
        messages += [
            Message("user", turn.said),
            Message("system", turn.note),
            Message("assistant", turn.reply),
        ]
    return [message for message in messages if message.text]


class Prompt:
    def __init__(self, llm: Llm, persona: PersonaConfig) -> None:
        self.llm = llm
        self._start = fixed_start(persona)
        self.start = llm.chat.prefix(self._start)
        if len(self.start) > START_TOKENS:
            raise BadInput(
                f"The persona takes {len(self.start)} tokens; the limit is {START_TOKENS}.",
                "Shorten persona.examples in the config.",
            )
        self._persona = persona
        one, other = (llm.chat.prefix(self._start + _messages([_standing_turn(persona, [a])])) for a in "ab")
        self._closing_tokens = len(one) - shared_start(one, other) - 1  # after the last standing line
        self.standing: tuple[str, ...] = ()
        self.cut_short = False  # some were given up, for a person who spoke while they were being evaluated
        self._may_wait = 0  # how many of those lines a person may be kept waiting for
        self._repeats = self._all_repeats = _examples(persona)[1 : 1 + REPEATED_EXAMPLES]
        self._turns: list[Turn] = []

    @property
    def overgrown(self) -> bool:
        return len(self._turns) >= turns.KEPT or self._size(self._turns) > COMPACT_ABOVE_TOKENS

    def stand(self, offered: Sequence[Sequence[str]]) -> None:
        """The next reply follows these lines, even if it has to wait for them."""
        self.standing = self._shared(offered)
        self._may_wait, self._repeats, self.cut_short = len(self.standing), self._all_repeats, False

    def stand_at_leisure(self, offered: Sequence[Sequence[str]]) -> bool:
        """Whether they differ. All after the first change is evaluated again, so little is kept after it."""
        new = self._shared(offered)
        kept = [line for line in self.standing if line in new]
        self.cut_short = False
        if len(kept) == len(new) == len(self.standing) and self._repeats == self._all_repeats:
            return False
        self._repeats = self._all_repeats
        self.standing, self._may_wait = (*kept, *(line for line in new if line not in kept)), 0
        self._turns = self._latest(self._turns, WAIT_TOKENS)
        return True

    def resume(self, earlier: Sequence[Turn]) -> None:
        clipped = [replace(turn, said=self._clipped(turn.said)) for turn in earlier]
        self._turns = self._latest(clipped, COMPACT_ABOVE_TOKENS)

    def add(self, turn: Turn) -> None:
        self._turns.append(replace(turn, said=self._clipped(turn.said)))
        if len(self._turns) > turns.KEPT or self._size(self._turns) > MOST_TOKENS:
            self._turns = self._compacted()  # there was no pause in which to do it in the cache too

    def let_go(self, memory_ids: Collection[int]) -> None:
        self._turns = [turn for turn in self._turns if turn.memory_id not in memory_ids]

    def keep_only_the_last_turn(self) -> None:
        """The model imitates its own replies sooner than the examples."""
        self._turns = self._latest(self._turns[-1:], WAIT_TOKENS)

    def forget_since(self, memory_id: int) -> None:
        self._turns = turns.before(self._turns, memory_id)

    def for_reply(self, said: str, its_note: str, lead: str) -> list[int]:
        self._spare_the_wait()
        return self.llm.chat.prompt(self._with(Turn(self._clipped(said), "", its_note)), lead)

    def so_far(self) -> list[int]:
        """What the next prompt will begin with, whatever the person says."""
        one, other = (self.llm.chat.prefix(self._with(Turn(said, ""))) for said in "ab")
        return one[: shared_start(one, other)]

    async def compact(self) -> int:
        """Cut the oldest turns out of the cache and shift the rest, unevaluated. Returns how many went."""
        old = self._turns
        self._turns = kept = self._compacted()
        await self.llm.shorten(self._tokens(old), self._tokens(kept))
        return len(old) - len(kept)

    def _compacted(self) -> list[Turn]:
        return self._latest(self._turns[-turns.KEPT * 2 // 3 :], COMPACT_TO_TOKENS)

    def _shared(self, offered: Sequence[Sequence[str]]) -> tuple[str, ...]:
        return standing.shared(offered, lambda line: len(self.llm.chat.tokens(f" {line}")))

    def _spare_the_wait(self) -> None:
        """Give up what the cache has not reached yet, rather than make anyone wait for it."""
        while self.standing and self._repeats and self._unevaluated(()) > self._closing_tokens:
            self._repeats, self.cut_short = self._repeats[:-1], True
        while len(self.standing) > self._may_wait and self._unevaluated(()) > self._closing_tokens:
            self.standing, self.cut_short = self.standing[:-1], True
        ready = len(self._turns)
        while ready and self._unevaluated(self._turns[:ready]) > WAIT_TOKENS // 2:
            ready -= 1
        self._turns[ready:] = self._latest(self._turns[ready:], WAIT_TOKENS)

    def _unevaluated(self, exchanges: Sequence[Turn]) -> int:
        tokens = self._tokens(exchanges)
        return len(tokens) - self.llm.cached(tokens)

    def _latest(self, among: list[Turn], most_tokens: int) -> list[Turn]:
        count = 0
        while count < len(among) and self._size(among[-count - 1 :]) <= most_tokens:
            count += 1
        return among[len(among) - count :]

    def _clipped(self, said: str) -> str:
        text, each_end = said, 2 * SAID_TOKENS
        while len(self.llm.chat.tokens(text)) > SAID_TOKENS:
            text, each_end = f"{said[:each_end]} ... {said[-each_end:]}", each_end * 2 // 3
        return text

    def _with(self, turn: Turn) -> list[Message]:
        return self._messages([*self._turns, turn])

    def _messages(self, exchanges: Sequence[Turn]) -> list[Message]:
        stood = [_standing_turn(self._persona, self.standing), *self._repeats] if self.standing else []
        return self._start + _messages([*stood, *exchanges])

    def _tokens(self, exchanges: Sequence[Turn]) -> list[int]:
        return self.llm.chat.prefix(self._messages(exchanges))

    def _size(self, exchanges: Sequence[Turn]) -> int:
        return len(self.llm.chat.prefix(self._start + _messages(exchanges))) - len(self.start)
