"""Whether a name in a message means that somebody else is speaking, and what Potato says to that."""

import re
from dataclasses import dataclass

import apsw

from potato.companion import introductions
from potato.companion.introductions import Act, Introduction
from potato.companion.roster import Roster
from potato.conversation import corrections, facts, learning, words
from potato.conversation.clauses import CORRECTING, clauses
from potato.conversation.meanings import Meanings
from potato.conversation.speakers import NAME_SLOT, OWNER, UNNAMED
from potato.core.timekeeper import DAY_S
from potato.memory import memories

_NICKNAMING = re.compile(r"\b(instead|prefer|rather|(can|could|would|will) you|my \w+ calls?)\b", re.I)


@dataclass(frozen=True)
class Naming:
    """What a message would do to the name of the person who is taken to be speaking."""

    name: str = ""
    correcting: bool = False
    just_learnt: bool = False  # the name that it would replace
    bare: bool = False  # it follows a mere "i'm", as "skint" might
    long_known: bool = False  # that person has been telling facts for over a day


@dataclass(frozen=True)
class Meeting:
    speaker: str
    greeting: str = ""
    brings_a_guest: bool = False


def naming(db: apsw.Connection, text: str, speaker: str, lived_s: float) -> Naming:
    told = [fact for fact in learning.read(db, text, speaker=speaker) if fact.claim.slot == NAME_SLOT]
    if not told or told[-1].claim.denied:
        return Naming()
    first_told = [each.memory_id for each in facts.history(db, NAME_SLOT, speaker)[:1]]
    recent = [
        memory.id for memory in memories.latest(db, learning.RECENT_MEMORIES, memories.Kind.CONVERSATION)
    ]
    first_fact_s = db.execute(
        "SELECT lived_s FROM facts JOIN memories ON memories.id = memory_id WHERE facts.speaker = ?"
        " ORDER BY facts.id LIMIT 1",
        (speaker,),
    ).get
    return Naming(
        told[-1].claim.value,
        correcting=any(CORRECTING.match(each) or corrections.split(each)[1] for each in clauses(text)),
        just_learnt=bool(set(first_told) & set(recent)),
        bare=words.plain(told[-1].quote).startswith("i am "),
        long_known=first_fact_s is not None and lived_s - first_fact_s > DAY_S,
    )


@dataclass(frozen=True)
class Doorway:
    """Made for one message. `speaker` is whose it would be if it named nobody."""

    roster: Roster
    speaker: str
    seen: bool  # that person's face is in view
    owner_is_configured: bool
    meanings: Meanings

    async def meeting(self, text: str, naming: Naming) -> Meeting | None:
        readings = introductions.read(text)
        if naming.name:  # whatever the wording, nobody is renamed without passing here
            readings.append(Introduction(Act.NAMES, naming.name, not naming.name.islower()))
        if answer := introductions.answer(text):
            # A bare "Ada!" may be a guest calling her, and "it's Rex" is mostly about something else.
            is_back = text.lower().startswith("it") and self.roster.find(answer.name) is not None
            readings += [answer] if is_back or self.speaker == UNNAMED else []
        for reading in readings:
            known = self.roster.find(reading.name) if reading.name else None
            sure = reading.plain or known is not None
            named = sure or await introductions.sounds_like_a_name(reading.name, self.meanings)
            if named and (meeting := self._meant(reading, known, naming, text)):
                return meeting
        return None

    def _meant(self, said: Introduction, known: str | None, naming: Naming, text: str) -> Meeting | None:
        name = said.name.title() if said.name.islower() or said.name.isupper() else said.name
        match said.act:
            case Act.OWNS:
                return self._welcome(OWNER)
            case Act.DENIES:
                here = self.speaker
                denies = known == here or (not said.name and here == OWNER)
                return Meeting(UNNAMED, "Hello. What's your name?") if denies else None
            case Act.SEES_OFF:
                return self._welcome(OWNER) if known == self.speaker != OWNER else None
            case Act.PRESENTS:
                greeting = f"Hello, {name}. Say \"I'm {name}\" when it's you talking, and I'll know."
                return Meeting(self.speaker, greeting, brings_a_guest=True)
            case Act.RENAMES if self.speaker != UNNAMED and "from now" in words.plain(text):
                return Meeting(self.speaker) if known != OWNER else self._welcome(OWNER)
        if known == UNNAMED:
            return Meeting(UNNAMED, f"I know more than one {name}. What's your whole name?")
        if known is not None and (known != self.speaker or said.act is Act.ANNOUNCES):
            return self._welcome(known)
        if known is not None or self._is_their_own(said, naming, text):
            return Meeting(self.speaker)
        if not (owner := self.roster.owner_name):
            return Meeting(name, f"Hello, {name}. If I'm yours, say \"I'm {name}, your owner\".")
        if said.act is Act.RENAMES and self.speaker == OWNER:
            way_back = f'say "it\'s your owner", and then "call me {name} from now on"'
            return Meeting(name, f"Hello, {name}. If you're really {owner}, {way_back}.")
        return Meeting(name, f"Hello, {name}. I'll remember you as a guest of {owner}'s.")

    def _is_their_own(self, said: Introduction, naming: Naming, text: str) -> bool:
        """A first name, a correction or a nickname. In doubt it is a guest's, since that loses nothing."""
        if self.speaker == UNNAMED or said.act is Act.ANNOUNCES:
            return False
        resembles = self.roster.resembles(said.name, self.speaker)
        if said.act is Act.RENAMES and (resembles or self.seen or _NICKNAMING.search(text)):
            return True
        if self.speaker != OWNER:
            return self.seen and len(self.roster.names.get(self.speaker, ())) < 2  # enrolled as "Mum"
        if said.visiting:
            return False
        if naming.correcting and (resembles or (naming.just_learnt and not self.owner_is_configured)):
            return True
        # An owner who has gone unnamed for days is unlikely to begin with "I'm Sam" now.
        return not self.roster.owner_name and not (naming.long_known and naming.bare)

    def _welcome(self, speaker: str) -> Meeting:
        name = speaker or self.roster.owner_name
        return Meeting(speaker, f"Hello again, {words.capitalised(name)}." if name else "Hello again.")
