"""Whether two wordings are about one topic. Opposites embed alike, so this says nothing of sides."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from potato.character.beliefs import propositions
from potato.conversation import words
from potato.conversation.meanings import Meanings

# The least cosine to a proposition, for a text that names all of its subject, some of it, or none.
_SAME_SUBJECT, _PART_OF_IT, _OTHER_WORDS = 0.25, 0.55, 0.68
_IN_FOCUS = 0.25  # what being the matter in hand takes off each of those
_LIKE_AN_ARGUMENT = 0.10  # what is added where it is one of the topic's arguments that the text is like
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


def gist(text: str, most_chars: int = 1000) -> list[str]:
    """The words that say what a text is about. Any two studies would embed alike by the rest."""
    said = (word for word in words.plain(text[:most_chars]).split() if words.is_content(word))
    return [word for word in said if not words.is_number(word) and not _NOT_THE_MATTER.fullmatch(word)]


def named(wanted: Iterable[str], among: Iterable[str]) -> float:
    """The share of `wanted` that is there in some form: "workers" for "work"."""
    stems = set(map(words.term, among))
    found = [any(_akin(words.term(word), stem) for stem in stems) for word in wanted]
    return sum(found) / len(found) if found else 0.0


async def topic_of(text: str, candidates: Sequence[Candidate], meanings: Meanings, focus: int = 0) -> int:
    """The id of the topic that a claim or an argument bears on, or 0."""
    said = gist(text)
    if not said or not candidates:
        return 0
    probe, likeness = " ".join(said), await _likeness(said, candidates, meanings)
    claim = propositions.parsed(text)

    def lead(each: Candidate) -> float:
        share = max(named(subject, said) for subject in _subjects(each.proposition))
        if claim and not share:  # "exercise lifts the mood" is near "chocolate lifts the mood"
            return (likeness[each.id] if len(probe) > 40 else 0.0) - _OTHER_WORDS
        least = _SAME_SUBJECT if share == 1 else _PART_OF_IT if share else _OTHER_WORDS
        return likeness[each.id] - least + (_IN_FOCUS if each.id == focus else 0)

    best = max(candidates, key=lead)
    return best.id if lead(best) >= 0 else 0


async def asked_about(
    matter: str, candidates: Sequence[Candidate], meanings: Meanings, focus: int = 0
) -> int:
    """The id of the topic that "what do you think about MATTER" means, or 0."""
    said = gist(matter)
    if not said or not candidates:
        return 0
    probe = " ".join(said)
    subjects = {each.id: [" ".join(one) for one in _subjects(each.proposition)] for each in candidates}
    likeness = await _likeness(said, candidates, meanings)
    cosine = await meanings.of([probe, *(one for each in subjects.values() for one in each)])

    def lead(each: Candidate) -> float:
        near = max(likeness[each.id], *(cosine(probe, one) for one in subjects[each.id]))
        its_words = gist(each.proposition)
        if named(said, its_words) == 1 or any(named(one.split(), said) == 1 for one in subjects[each.id]):
            least = _SAME_SUBJECT + 0.15
        elif named(said, [*its_words, *gist(" ".join(each.arguments))]) == 1:
            least = _PART_OF_IT - 0.10
        else:
            least = _OTHER_WORDS
        return near - least + (0.05 if each.id == focus else 0)

    best = max(candidates, key=lead)
    return best.id if lead(best) >= 0 else 0


async def _likeness(said: list[str], candidates: Sequence[Candidate], meanings: Meanings) -> dict[int, float]:
    texts = {
        each.id: [" ".join(gist(one)) for one in (each.proposition, *each.arguments)] for each in candidates
    }
    probe = " ".join(said)
    cosine = await meanings.of([probe, *(one for each in texts.values() for one in each)])
    return {
        topic_id: max([cosine(probe, own), *(cosine(probe, one) - _LIKE_AN_ARGUMENT for one in arguments)])
        for topic_id, (own, *arguments) in texts.items()
    }


def _subjects(proposition: str) -> list[list[str]]:
    """What a proposition passes judgement on: both things compared, or what should be done."""
    if pair := propositions.compared(proposition):
        return [gist(pair[0]), gist(pair[2])]
    claim = propositions.parsed(proposition)
    if policy := re.match(r"(?!the )\w+ (?:should|must|ought to) (?!be\b)\w+ (.+)", proposition):
        return [gist(re.split(" (?:from|in|for|to|on) ", policy[1])[0])]
    return [gist(claim.subject if claim else proposition)]


def _akin(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.startswith(short) and (short == long or (len(short) >= 4 and len(long) - len(short) <= 3))
