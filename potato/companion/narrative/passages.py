"""The self-narrative as it reads: one sentence for each place."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from potato.companion.accrual.entries import START, Entry
from potato.companion.accrual.shelves import by_place
from potato.companion.narrative.forms import FORMS, Form
from potato.conversation import words
from potato.conversation.perspective import turned

IN_THE_PROMPT = 8


@dataclass(frozen=True)
class Passage:
    entries: tuple[Entry, ...]  # more than one where they were condensed
    held: bool = False  # the guard doubted it, and the owner has not said yes

    @property
    def id(self) -> int:
        return self.entries[0].id

    @property
    def form(self) -> Form:
        return FORMS[self.entries[0].first.form]

    @property
    def person(self) -> str:
        return self.entries[0].first.person

    @property
    def text(self) -> str:
        subjects = [entry.first.subject for entry in self.entries]
        return self.form.sentence(self.person, self.entries[0].first.polarity, subjects)

    @property
    def addressed(self) -> str:
        """As the persona is, in the second person."""
        return f"{words.capitalised(turned(self.text))}."

    @property
    def confidence(self) -> float:
        """A sentence is no surer than its weakest part."""
        return min(entry.confidence for entry in self.entries)

    @property
    def believed(self) -> bool:
        return not self.held and self.confidence >= START

    @property
    def memory_ids(self) -> tuple[int, ...]:
        return tuple(sorted({each.memory_id for e in self.entries for each in e.evidence if each.memory_id}))

    def parts(self) -> list["Passage"]:
        return [Passage((entry,)) for entry in self.entries]


def passages(entries: Iterable[Entry], held_ids: Collection[int]) -> list[Passage]:
    places = by_place(sorted(entries, key=lambda entry: entry.id))
    return [Passage(tuple(place), any(entry.id in held_ids for entry in place)) for place in places]


def for_the_prompt(every: Sequence[Passage], speaker: str, lived_s: float) -> list[Passage]:
    """The strongest first."""
    fit = [each for each in every if each.believed and (not each.form.private or each.person == speaker)]
    fit.sort(key=lambda each: -min(entry.retention(lived_s) for entry in each.entries))
    return fit[:IN_THE_PROMPT]
