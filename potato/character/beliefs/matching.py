"""Whether two wordings are about one topic. Opposites embed alike, so this says nothing of sides.

The embedder alone puts tea as near to coffee as "working from home" to "remote work". So how near two texts
must be depends on how much of the topic's subject is named.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from potato.character.beliefs import propositions
from potato.character.beliefs.propositions import Proposition
from potato.conversation import words
from potato.conversation.meanings import Meanings

Gist = tuple[str, ...]
Cosine = Callable[[Gist, Gist], float]

# The least cosine, where the subject is named wholly, in part, not at all, or with another word before it.
_NAMED, _IN_PART, _OTHER_WORDS, _SIBLING = 0.28, 0.48, 0.66, 0.78
_REWORDED = 0.93  # of two whole claims
_LOOSELY = 0.28  # above 49 in 50 unrelated pairs
_IN_FOCUS = 0.04  # what being the matter in hand adds
_BY_AN_ARGUMENT = 0.10  # what is taken off a likeness to one of the topic's arguments
_NOT_THE_MATTER = re.compile(
    r"stud(y|ies)|trials?|research\w*|surveys?|data|analys\w+|meta|randomi[sz]ed|controlled|experiments?"
    r"|evidence|found|show\w*|percent|universit\w+|published|journal|participants|reviews?|followed|however"
    r"|believe|opinion|view|idea|good|bad|better|worse|best|worst|great|worth|true|people|overall|general"
)


@dataclass(frozen=True)
class Candidate:
    id: int
    proposition: str
    arguments: tuple[str, ...] = ()  # the latest few


@lru_cache(maxsize=1024)
def gist(text: str, most_chars: int = 1000) -> Gist:
    """The words that say what a text is about. Any two studies would embed alike by the rest."""
    said = (word for word in words.plain(text[:most_chars]).split() if words.is_content(word))
    return tuple(word for word in said if not words.is_number(word) and not _NOT_THE_MATTER.fullmatch(word))


def named(wanted: Iterable[str], among: Iterable[str]) -> float:
    """The share of `wanted` that is there in some form: "workers" for "work"."""
    stems = set(map(words.term, among))
    found = [any(_akin(words.term(word), stem) for stem in stems) for word in wanted]
    return sum(found) / len(found) if found else 0.0


class Topics:
    """Finds the id of the topic that a text is about, or 0. `focus` is the one being discussed."""

    def __init__(self, known: Sequence[Candidate], meanings: Meanings, focus: int = 0) -> None:
        self._known, self._meanings, self._focus = known, meanings, focus

    async def of_claim(self, claim: Proposition) -> int:
        own = subjects(claim.text)
        cosine = await self._cosines(gist(claim.text), *own)

        def lead(each: Candidate) -> float:
            its = subjects(each.proposition)
            leads = [max(cosine(one, other) - _least(one, other) for other in its) for one in own]
            same = (
                min(leads) if len(its) > 1 else max(leads)
            )  # two comparisons must be of the same two things
            whole = cosine(gist(claim.text), gist(each.proposition))
            # A fresh claim that sugar rots teeth is no part of an old one that it excites children.
            if each.id != self._focus and _is_specific(claim.text) and _is_specific(each.proposition):
                same = min(same, whole - _OTHER_WORDS)
            return max(same, whole - _REWORDED)

        return self._best(lead)

    async def of_argument(self, text: str) -> int:
        said = gist(text)
        cosine = await self._cosines(said)

        def lead(each: Candidate) -> float:
            least = min(_least(said, its) for its in subjects(each.proposition))
            return _likeness(said, each, cosine) - least

        return self._best(lead)

    async def of_question(self, matter: str) -> int:
        said = gist(matter)
        cosine = await self._cosines(said)

        def lead(each: Candidate) -> float:
            near = _likeness(said, each, cosine)
            leads = [max(near, cosine(said, its)) - _least(said, its) for its in subjects(each.proposition)]
            its_words = gist(" ".join([each.proposition, *each.arguments]))
            return max(*leads, near - _IN_PART if named(said, its_words) == 1 else -1)

        return self._best(lead)

    async def bears_on_focus(self, text: str, shown: Proposition | None) -> bool:
        """For an argument that names no topic. `shown` is what it shows, where that is known."""
        said, subject = gist(text), gist(shown.subject) if shown else ()
        cosine = await self._cosines(said, subject)
        return any(
            (
                _likeness(said, each, cosine) >= _LOOSELY
                or any(named(its[:1], subject[:1]) for its in subjects(each.proposition))
            )
            and (
                not subject
                or any(_is_vague(subject, each, its, cosine) for its in subjects(each.proposition))
            )
            for each in self._known
            if each.id == self._focus
        )

    async def _cosines(self, *probes: Gist) -> Cosine:
        texts = [gist(text) for each in self._known for text in (each.proposition, *each.arguments)]
        texts += [its for each in self._known for its in subjects(each.proposition)]
        cosine = await self._meanings.of(map(" ".join, [*probes, *texts] if texts else []))
        return lambda one, other: cosine(" ".join(one), " ".join(other)) if one and other else 0.0

    def _best(self, lead: Callable[[Candidate], float]) -> int:
        leads = {each.id: lead(each) + _IN_FOCUS * (each.id == self._focus) for each in self._known}
        return max((key for key in leads if leads[key] >= 0), key=leads.__getitem__, default=0)


def _likeness(said: Gist, topic: Candidate, cosine: Cosine) -> float:
    by_arguments = (cosine(said, gist(each)) - _BY_AN_ARGUMENT for each in topic.arguments)
    return max([cosine(said, gist(topic.proposition)), *by_arguments])


def _least(said: Gist, subject: Gist) -> float:
    share = named(subject, said)
    if share == 1:
        return _NAMED
    if len(subject) > 1 and "".join(word[0] for word in subject) in {word.removesuffix("s") for word in said}:
        return 0.0  # its initials
    # "Solar power" is not "nuclear power", though "working from home" is "remote work".
    if not named(subject[:-1], said) and any(named(subject[-1:], [word]) for _, word in pairwise(said)):
        return _SIBLING if len(said) <= 4 else _OTHER_WORDS
    if len(said) == 2 and named(subject[:-1], said[:1]) and not named(subject[-1:], said):
        return _OTHER_WORDS  # nor are electric guitars electric cars
    return _IN_PART if share else _OTHER_WORDS


def _is_specific(proposition: str) -> bool:
    """Whether it names an effect, and does not merely praise, blame, compare or prescribe."""
    return not re.search(r"\b(is|are|should|must|than|beats?)\b", proposition)


def _is_vague(subject: Gist, topic: Candidate, its: Gist, cosine: Cosine) -> bool:
    """Whether a finding's subject may stand for the topic's, as "staff" may for "remote work"."""
    spoken_of = named(subject, gist(" ".join([topic.proposition, *topic.arguments])))
    return _least(subject, its) != _SIBLING and (
        spoken_of >= 0.5 or named(its[:1], subject[:1]) > 0 or cosine(subject, its) >= _LOOSELY
    )


@lru_cache(maxsize=1024)
def subjects(proposition: str) -> tuple[Gist, ...]:
    """What a proposition passes judgement on: both things compared, or what should be done."""
    if pair := propositions.compared(proposition):
        return gist(pair[0]), gist(pair[2])
    claim = propositions.parsed(proposition)
    if policy := re.match(r"(?:the )?\w+ (?:should|must|ought to) (?!be\b)\w+ (.+)", proposition):
        return (gist(re.split(" (?:from|in|for|to|on) ", policy[1])[0]),)
    return (gist(claim.subject if claim else proposition),)


def _akin(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.startswith(short) and (short == long or (len(short) >= 4 and len(long) - len(short) <= 3))
