"""What the owner has told Potato, and whether it is still true and fit to bring up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import apsw

from potato.companion.approaches.subjects import theme
from potato.conversation import sorrow, words
from potato.memory import memories
from potato.memory.memories import Memory

MOST_READ = 300
FOLLOWING = 2  # messages in which "it's off" needs no subject
_OWNERS = "kind = 'conversation' AND speaker = '' AND id NOT IN overheard"

# Wider than `sorrow`, which must be sure before it answers. A false alarm here costs only silence.
_BAD_NEWS = re.compile(
    r"\b(?:(?<!phone )(?<!battery )(?<!laptop )(?:died|dying)|death|passed away|put (?:down|to sleep)|funeral"
    r"|hospi\w+|cancer|chemo\w*|diagnos\w+|miscarr\w+|divorc\w+|split up|broke up|left me|fired|sacked"
    r"|redundan\w+|laid off|lost my (?:job|mum|mother|dad|father|wife|husband))\b"
)
GRAVE = re.compile(
    rf"{_BAD_NEWS.pattern}|\b(?:dies?|dead|(?:my|our) late|grave|surgery|operation|biopsy|scan|ill|sick|court"
    r"|missing|ran away|lost|vets?)\b"
)
_SECRET = re.compile(
    r"\b(?:secret|surprise|private|password|passcode|pin|code|combination|debt|salary|affair|sex\w*"
    r"|pregnan\w+"
    r"|abortion|suicid\w+|kill\w*|harm|abus\w+|rehab|therap\w+|psychiatr\w+|between us"
    r"|not (?:tell|mention|ask|bring|talk|want to talk))\b"
)
_CHANGED = re.compile(
    r"\b(?:cancel\w*|postpon\w+|resched\w+|(?:called|is|put) (?:it )?off(?! to)|moved|changed|fell through"
    r"|instead"
    r"|after all|actually|never mind|scrap\w*|kidding|joking|wrong|meant?"
    r"|not (?:going|happening|coming|doing)"
    r"|can not (?:make|come|go)|any ?more|no longer|g[ai]ven? up|quit|stopped|finished|sold|retired|better"
    r"|fine)\b"
)


@dataclass(frozen=True)
class Told:
    memory: Memory
    sentence: str


def lately(db: apsw.Connection, since_s: float) -> list[Memory]:
    """Newest first."""
    return memories.select(
        db, f"WHERE {_OWNERS} AND lived_s > ? ORDER BY id DESC LIMIT ?", since_s, MOST_READ
    )


def statements(memory: Memory) -> Iterator[Told]:
    """Those short and plain enough to say back."""
    if len(memory.text) <= words.LONGEST_CHARS and not is_secret(memory.text):
        for sentence in words.sentences(memory.text):
            if re.fullmatch(r"[\w ,'.:!-]{10,120}", sentence) and theme(sentence):
                yield Told(memory, sentence)


def is_secret(text: str) -> bool:
    return bool(_SECRET.search(words.plain(text)))


def is_bad_news(text: str) -> bool:
    return bool(_BAD_NEWS.search(words.plain(text)) or sorrow.in_words(text))


def had_bad_news(db: apsw.Connection, since_s: float) -> bool:
    return any(is_bad_news(each.text) for each in lately(db, since_s))


def since(db: apsw.Connection, told: Told) -> list[Memory]:
    """The owner's later words on the same subject."""
    terms = theme(told.sentence)
    wanted = {
        each
        for word in words.content(told.sentence)
        if words.term(word) in terms
        for each in (word, *words.synonyms(word))
    }
    if not wanted:
        return []
    return memories.select(
        db,
        f"WHERE {_OWNERS} AND id IN (SELECT rowid FROM keywords WHERE keywords MATCH ? AND rowid > ?)"
        " ORDER BY id DESC LIMIT ?",
        " OR ".join(f'"{word}"' for word in sorted(wanted)),
        told.memory.id,
        MOST_READ,
    )


def overtaken(db: apsw.Connection, told: Told, later: list[Memory]) -> bool:
    """Whether anything said since may have made it untrue, or painful. A false alarm costs only silence."""
    clause = f"WHERE {_OWNERS} AND id > ? ORDER BY id LIMIT ?"
    following = [
        each.text
        for each in memories.select(db, clause, told.memory.id, FOLLOWING)
        if each.lived_s - told.memory.lived_s < memories.SAME_TALK_S
    ]
    rest = told.memory.text.partition(told.sentence)[2]
    news = [words.plain(text) for text in (rest, *following, *(each.text for each in later))]
    return any(pattern.search(each) for pattern in (_CHANGED, _SECRET, GRAVE) for each in news)


def lasting(db: apsw.Connection, before_s: float) -> Iterator[tuple[Told, str, str]]:
    """The owner's facts that hold now, newest first, each with its slot and value."""
    rows = db.execute(
        "SELECT memory_id, statement, slot, value FROM current_facts WHERE NOT denied"
        f" AND memory_id IN (SELECT id FROM memories WHERE {_OWNERS} AND lived_s < ?)"
        " ORDER BY id DESC LIMIT ?",
        (before_s, MOST_READ),
    ).fetchall()
    for memory_id, statement, slot, value in rows:
        [memory] = memories.by_id(db, [int(str(memory_id))])
        if len(str(statement)) <= 120 and not (
            is_secret(memory.text) or GRAVE.search(words.plain(memory.text))
        ):
            yield Told(memory, str(statement)), str(slot), str(value)
