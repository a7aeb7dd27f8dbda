"""What a question asks for, and what a memory would have to mention to answer it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from potato.conversation import lexicon, words

_WH = r"(?:what|which|who|whom|whose|where|when|why|how)"
_FILLER = r"(?:(?:and|so|well|oh|ok|okay|hey|hi|um|uh|hmm|now|right|sorry|please|quick question|by the way|wait|remind me again) )*"
_ASKS = re.compile(
    rf"{_FILLER}(?:(?:in |at |on |for |to )?{_WH}\b(?! an? )(?<!^when(?= (?:i|we|my) ))|(?:{'|'.join(lexicon.AUXILIARIES)})"
    r" (?:not )?(?:i|you|we|he|she|it|they|there|my|our|your|the|that|this|anything|something|everything)\b)"
)
# Each is a way to ask for a memory. What follows it is the question.
_RECALLING = re.compile(
    rf"{_FILLER}(?:(?:can|could|would|will|do) you (?:please |still |happen to )?(?:remember|recall|remind me)"
    r"|(?:what (?:did|have) i|did i|have i) (?:ever |just )?(?:tell you|told you|say|said|mention|mentioned)"
    r"|what do you (?:know|remember|recall)(?= about (?:me|my|our)\b)|what do you (?:remember|recall)"
    rf"|remind me(?! to\b| in\b| at\b)|remember(?= {_WH})"
    r"|i (?:have |keep |always |completely )*(?:forget|forgot|forgotten|forgetting|(?:can|do) not (?:remember|recall))"
    rf"(?= (?:{_WH}|the|my|our|\w+'s)\b))(?: again)?(?: of| about| that| if| whether)? ?"
)
_WRAPPED = re.compile(
    rf"{_FILLER}(?:(?:(?:can|could|would|will) you (?:please )?)?(?:tell|give) me(?: about)?|do you (?:happen to )?know"
    rf"|any idea|i (?:wonder|was wondering|(?:want|need|would like) to know)|say(?= my)|guess(?= {_WH} \w))(?: again)?(?: if)? "
)
_SEEKING = re.compile(
    rf"{_FILLER}(?:i can not find|i (?:have )?(?:lost|misplaced)|i am looking for|have you seen|help me find) (?=(?:my|our|the) )"
)
_TAIL = re.compile(
    rf"(?P<topic>(?:my|our|the) .+?) (?P<asked>{_WH} (?:is|was|are|does|do|did) .*\b(?:he|she|it|they|that)\b.*)"
)
_ADVICE = re.compile(
    r"\b(?:(?:should|shall|could|might|would) (?:i|we)\b(?! (?:not|avoid))|(?:how|where|what) can (?:i|we)\b(?! (?:not|find my))"
    r"|how do (?:i|we)\b(?! (?:take|like|have|drink|know|get to work|usually|prefer)\b)|do you (?:think|reckon|like|love)"
    r"|(?:can|could|will|would) you\b|can i (?:ask|tell|have)|what (?:do|can) i do (?:if|about|when|with)|why (?:do|am|can|does|is)\b)"
)
_VERBS = frozenset(
    [
        "live",
        "work",
        "play",
        "like",
        "love",
        "hate",
        "study",
        "teach",
        "eat",
        "drink",
        "drive",
        "cost",
        "expire",
        "arrive",
        "open",
        "close",
        "finish",
        "end",
        "called",
        "named",
        "born",
        "parked",
        "allergic",
    ]
)


class Want(StrEnum):
    NAME = "name"
    PLACE = "place"
    TIME = "time"
    NUMBER = "number"
    WHO = "who"
    YES_OR_NO = "yes or no"
    ANYTHING = "anything"


@dataclass(frozen=True)
class Question:
    text: str  # without "do you remember" and the like
    want: Want
    things: tuple[str, ...]  # words that a memory must have: "my *spare key*"
    details: tuple[str, ...]  # words that it may put differently
    categories: tuple[str, ...]  # words that it may give an instance of: "which *herb*"
    of_the_asker: bool  # it says "I" or "my"
    from_memory: bool  # only something that the person said could answer it
    may_be_remembered: bool  # False for advice, opinions and questions about the world at large
    names_somebody: bool = False  # whom the person has spoken of

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.things, *self.details, *self.categories)


def is_question(sentence: str) -> bool:
    said = words.plain(sentence)
    forms = (_ASKS, _RECALLING, _WRAPPED, _SEEKING, _TAIL)
    return sentence.endswith("?") or any(form.match(said) for form in forms)


def question(text: str) -> Question | None:
    """The last thing that a message asks."""
    asked = [sentence for sentence in words.sentences(text) if is_question(sentence)]
    if not asked:
        return None
    sentence = asked[-1]
    # "I'm off to the shops, where are my keys?"
    sentence = next(
        (part for part in sentence.split(", ")[1:] if re.match(rf"{_WH} .*\b(my|I|our|we|the)\b", part)),
        sentence,
    )
    said = words.plain(sentence)
    recalling = _RECALLING.match(said)
    if form := recalling or _WRAPPED.match(said):
        said = said[form.end() :]
    elif form := _SEEKING.match(said):
        said = f"where is {said[form.end() :]}"
    elif tail := _TAIL.fullmatch(said):
        said = re.sub(r"\b(he|she|it|they|that)\b", tail["topic"], tail["asked"], count=1)
    said = re.sub(rf"^{_FILLER}", "", said)
    advice = not recalling and bool(_ADVICE.search(said))
    of_the_asker = not lexicon.FIRST_PERSON.isdisjoint(re.sub(r"^\w+ me\b", "", said).split())
    want = _want(said, indirect=form is not None)
    things, details, categories = _sort_words(_with_aspect(said), want)
    from_memory = bool(recalling) or (of_the_asker and not advice)
    general = advice or bool(re.search(r"\b(you|your|an?)\b|^why", said))
    return Question(
        said, want, things, details, categories, of_the_asker, from_memory, from_memory or not general
    )


def _want(said: str, *, indirect: bool) -> Want:
    if re.search(r"\b(names?|called|named)\b|^who (am i|i am)$", said) and re.search(
        rf"{_WH}|\bnames?\b(?! is)", said
    ):
        return Want.NAME
    if re.search(
        r"\b(when|(what|which) (time|day|date|month|year|night|evening))\b", said.partition(" when i ")[0]
    ):
        return Want.TIME
    if re.search(r"\b(where|(what|which) (city|town|country|street|place|village|room|floor))\b", said):
        return Want.PLACE
    if re.search(r"\bhow (old|many|much|tall|long|far)\b", said):
        return Want.NUMBER
    if re.match(r"who\b", said):
        return Want.WHO
    return Want.ANYTHING if indirect or re.search(rf"\b{_WH}\b", said) else Want.YES_OR_NO


def _with_aspect(said: str) -> str:
    """Spell out what is asked in function words alone."""
    said = re.sub(
        r"^what (?:do|does|did) (i|my [\w' ]+?|\w+) do$|^what (i|my [\w' ]+?) (?:do|does)$",
        r"what \1\2 job",
        said,
    )
    said = re.sub(
        r"^where (?:am|is|are|do|does)? ?(.+?) (?:am |is |come )?from(?: originally)?$",
        r"where \1 grew",
        said,
    )
    said = re.sub(r"\bhow do (i|we) like\b", r"how do \1 take", said)
    return re.sub(
        r"\b(?:what|which) (?:time|day|date|month|year|night|evening|city|town|country|street|place|village|room|floor)\b|\bhow long\b",
        "what",
        said,
    )


def _sort_words(said: str, want: Want) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    things: list[str] = []
    details: list[str] = []
    categories: list[str] = []
    into = details
    for word in words.tokens(said):
        if word in ("my", "our", "the"):
            into = things
        elif word in ("what", "which", "any"):
            into = categories
        elif word in ("kind", "sort", "type", "of", "own") and into is not details:
            into = things if word == "of" and into is things else into
        elif not words.is_content(word):
            into = details
        elif word in _VERBS and word not in ("work", "drink"):
            into = details
            if want is not Want.NAME or words.term(word) != "name":
                details.append(word)
        elif want is Want.NAME and words.term(word) == "name":
            into = details
        elif words.term(word) == "favourite":
            things.append(word)
            into = categories
        elif words.is_someone(word) or word.endswith("'s"):
            things.append(word)
            into = things if word.endswith(("'s", "s")) or into is things else details
        else:
            into.append(word)
    return tuple(things), tuple(details), tuple(categories)
