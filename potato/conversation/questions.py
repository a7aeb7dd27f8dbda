"""Whether a message asks something, and whether only the person's own words could answer it."""

import re
from dataclasses import dataclass
from enum import IntEnum

from potato.conversation import lexicon, words
from potato.conversation.wants import WH, Asked, asked_in

LONGEST_WORDS = 40

_FILLER = (
    r"(?:(?:and|so|but|well|oh|ok|okay|hey|hi|um|uh|hmm|now|right|sorry|please|quick|quickly|question"
    r"|by the way"
    r"|wait|hang on|go on|come on|listen|just|test|pop quiz|remind me again) )*"
)
_ASKS = re.compile(
    rf"{_FILLER}(?:(?:in |at |on |for |to |with )?{WH}\b(?! an? )(?<!^when(?= (?:i|we|my) ))"
    rf"|(?:am|is|are|was|were|does|did|has|will|would|can|could|shall|should|may|might|must"
    r"|(?:have|do)(?! (?:it|that|this|the|my|your)))"
    r" (?:not )?(?:i|you|we|he|she|it|they|there|my|our|your|the|that|this|anything|something|everything)\b)"
)
# Each is a way to ask for a memory. What follows it is the question.
_RECALLING = re.compile(
    r"(?:.*?\b(?:(?:can|could|would|will|do|if|whether) you|^you(?= \w+ (?:my|our|what|where|when|who)\b))"
    r" (?:\w+ )?(?:remember|recall|remind me)"
    r"|.*?\b(?:what (?:did|have) i|did i|have i)"
    r" (?:ever |just )?(?:tell you|told you|say|said|mention|mentioned)"
    r"|.*?\bwhat (?:do|can) you (?:(?:know|tell me)(?= about (?:me|myself|my|our)\b)|remember|recall)"
    rf"|{_FILLER}(?:remind me(?! to\b| in\b| at\b)|remember(?= {WH}))"
    r"|.*?\bi (?:have |keep |always |completely |totally |seem to have )*(?:forget|forgot|forgotten"
    r"|forgetting|(?:can|do) (?:not|never) (?:\w+ )?(?:remember|recall))"
    rf"(?= (?:{WH}|the|my|our|\w+'s)\b))(?: again)?(?: of| about| that| if| whether)? ?"
)
_WRAPPED = re.compile(
    rf"{_FILLER}(?:(?:(?:can|could|would|will) you (?:please )?)?(?:tell me|give me(?= (?:my|our|the)\b)"
    r"|(?:say|name|repeat)(?= (?:my|our)\b))(?: about)?"
    rf"|(?:do|would) you (?:happen to )?know|you know(?= {WH})|any idea"
    r"|i (?:wonder|was wondering|am wondering|(?:want|need|would like) to know)"
    r"|i need(?= (?:my|our|the) .*(?:number|code|password|address|name|date))"
    r"|(?=(?:my|our) [\w' ]+'s (?:name|age|birthday|number)(?: please| again)?$))(?: again)?(?: if)? ?"
)
_SEEKING = re.compile(
    r".*?\b(?:i can not find|i (?:have )?(?:lost|misplaced)|i am looking for|have you seen|help me find)"
    r" (?=(?:my|our|the) (?!job|mind|temper|way|voice))"
)
# "My landlord, what's he called?"
_TOPIC_FIRST = re.compile(
    r"(?P<topic>(?:my|our|the) .+?)"
    rf" (?P<asked>{WH} (?:is|was|are|does|do|did) .*\b(?:he|she|it|they|that|his|her)\b.*)"
)
_TAG = re.compile(r" (?:do not you|right|correct|is not it|again|please|for me)$")
_ADVICE = re.compile(
    r"\b(?:(?:should|shall|could|might|will) (?:i|we)\b(?! (?:not|avoid|never|be (?:\w+ing|next|on)))"
    r"|(?:how|where|what) (?:can|would) (?:i|we)\b(?! (?:not|find|like|never))"
    r"|how (?:do|long do|much do|often do) (?:i|we) (?:make|cook|boil|bake|fix|clean|stop|say|spell|tell|ask"
    r"|deal|become|start|change|get (?!to work|into)|use|help|learn|write|remove|keep|know if|choose|grow"
    r"|train|get rid)"
    r"|what (?:do|can) i do(?: (?:if|about|when|with|now)\b|$)|do i (?:need(?! to take)|look|seem|sound)"
    r"|why (?:do|am|can|does|is|are|will)\b"
    r"|tips?|advice|ideas?|suggest\w*|recommend\w*|best way|a good|is it (?:safe|normal|ok|okay|bad|worth)"
    r"|help me|guess what|^what if|^are we\b(?! \w+ing)"
    r"|(?:^|me )(?:an?|another|some) (?:\w+ ){0,2}(?:joke|story|poem|riddle|limerick|song|pun|fun fact)s?"
    r"|^something (?:funny|nice|interesting|cheerful|to)\b)"
)
# Mostly these want advice, though "how do I get into my shed" may have been told once.
_WHAT_TO_DO = re.compile(
    r"^(?:can|could|may|must|would|ought) (?:i|we)\b|^do (?:i|we) have to\b"
    r"|^how do (?:i|we)\b(?! (?:take|like|drink|know|get to|prefer|have|usually|normally))"
    r"|^(?!.*\b(?:did|was|were|said|avoid)\b).*\b(?:(?:i|we) (?:should|could|ought|might)|if (?:i|we))\b"
)
_RECALL_WORDS = re.compile(
    r"\b(?:i told you|(?:did )?(?<!do )(?<!can )(?<!ould )i (?:said|say|mentioned|mention)"
    r"|you (?:remember|know|recall))\b ?"
)
_INVERTED = r"(?:(?:is|are|was|were) (?:my|our)|(?:do|does|did|am|have) (?:i|we|my|our))\b"
# Hearing spells a question's first word as one that sounds like it, or puts a garbled name before it.
_MISHEARD = {
    re.compile(pattern, re.I): meant
    for pattern, meant in {
        r"^(?:wears|wares)(?= (?:my|our|the) )": "where's",
        r"^(?:watts|watt's|wats|wots)(?= (?:my|our|the) )": "what's",
        r"^was (?:his|is)(?= (?:my|our) )|^was(?= (?:my|our) [\w' ]+ (?:called|named)\W*$)": "what is",
        r"^(?:wins|wens|whence)(?= (?:my|our) )": "when's",
        r"^(?:whose|hoos)(?= (?:my|our) )": "who's",
        rf"^(?:wear|ware|were|we're),?(?= {_INVERTED})": "where",
        rf"^(?:win|wen|went),?(?= {_INVERTED})": "when",
        rf"^(?:watt|wat|wot|want),?(?= {_INVERTED})": "what",
        rf"^witch(?= (?:\w+ )?{_INVERTED})": "which",
        rf"^(?:(?!(?:i|we|that|and|but)\b)[\w']+ ){{1,3}}"
        rf"(?=(?:what|where|when|how)(?:'s (?:my|our)| (?:\w+ )?{_INVERTED}))": "",
    }.items()
}


class Source(IntEnum):
    """Where the answer must come from."""

    MODEL = 0  # advice, opinions, Potato itself
    EITHER = 1  # "where's the spare key", "where's the Eiffel Tower"
    MEMORY = 2


@dataclass(frozen=True)
class Question:
    text: str  # in plain words, without "do you remember" and the like
    asked: Asked
    source: Source

    @property
    def of_the_asker(self) -> bool:
        return not lexicon.FIRST_PERSON.isdisjoint(self.text.split())

    @property
    def personal(self) -> bool:
        return self.of_the_asker or self.source is Source.MEMORY

    @property
    def of_what_to_do(self) -> bool:
        """Only a sure memory answers it. Otherwise the model does."""
        # Before somebody eats a thing, even a doubtful memory is worth saying.
        of_diet = re.match(r"\w+ (i|we) (eat|have|drink|take)\b(?! to)", self.text)
        return self.source is Source.EITHER and bool(_WHAT_TO_DO.match(self.text)) and not of_diet

    @property
    def of_potato(self) -> bool:
        return bool(re.search(r"\byour?\b", self.text))


def _as_meant(sentence: str) -> str:
    """A misheard question would be kept as a statement, and one day quoted as its own answer."""
    for heard, meant in _MISHEARD.items():
        sentence = heard.sub(meant, sentence, count=1)
    return sentence


def is_question(sentence: str) -> bool:
    said = words.plain(_as_meant(sentence))
    if len(said.split()) > LONGEST_WORDS:
        return sentence.endswith("?")
    return (
        sentence.endswith("?")
        or any(form.match(said) for form in (_ASKS, _RECALLING, _WRAPPED, _SEEKING, _TOPIC_FIRST))
        or bool(_last_clause(sentence))
    )


def _last_clause(sentence: str) -> str | None:
    """Of "I'm off to the shops, where are my keys"."""
    match = re.search(
        rf"[,;:] (?:so |but |and )?({WH}(?: \w+){{0,2}}?(?:'s| (?:is|are|was|do|does|did|am|have))\b.*)",
        sentence,
        re.I,
    )
    return (
        match[1]
        if match and not re.match(r"wh(o|ich)(?:'s| is| was| are) (?!my|our)", match[1], re.I)
        else None
    )


def question(text: str) -> Question | None:
    """The last thing that a message asks."""
    sentences = words.sentences(text)[-4:]
    asking = [_as_meant(each) for each in sentences if is_question(each)]
    if not asking:
        return None
    # In "I can't find my keys. Any idea?" the last question says nothing by itself.
    found = [_read(each) for each in asking]
    return next((each for each in reversed(found) if each.asked.words), found[-1])


def _read(sentence: str) -> Question:
    said = " ".join(words.plain(sentence).split()[-LONGEST_WORDS:])
    recalling = _RECALLING.match(said)
    if tail := _TOPIC_FIRST.fullmatch(said):
        said = re.sub(r"\b(he|she|it|they|that|his|her)\b", tail["topic"], tail["asked"], count=1)
    elif form := _SEEKING.match(said):
        said = (
            "where is " + re.split(rf" (?:{WH}|do you|any idea|have you|anywhere)\b", said[form.end() :])[0]
        )
    elif recalling and said[recalling.end() :]:
        said = said[recalling.end() :]
    elif (clause := _last_clause(sentence)) and words.content(clause):
        said = words.plain(clause)
    elif form := recalling or _WRAPPED.match(said):
        said = said[form.end() :]
    indirect = said != words.plain(sentence)
    said = re.sub(rf"^{_FILLER}", "", _TAG.sub("", said))
    said = re.sub(
        r"^what (?:should|do) you call me$|^who (am i|i am)$|^what am i called$", "what is my name", said
    )
    cued = bool(recalling or _RECALL_WORDS.search(said))
    said = _RECALL_WORDS.sub("", said)
    names = {name.lower() for name in re.findall(r"(?<=[\w,] )[A-Z][a-z]+", sentence)}
    asked = asked_in(said, names, indirect=indirect)
    return Question(said, asked, Source.MEMORY if cued else _source(said, asked))


def _source(said: str, asked: Asked) -> Source:
    if _ADVICE.search(said) or re.search(r"\byour?(self)?\b", said):
        return Source.MODEL
    if _WHAT_TO_DO.match(said) or (said.startswith("am i ") and not asked.things):
        return Source.MEMORY if "allergic" in said else Source.EITHER
    if not lexicon.FIRST_PERSON.isdisjoint(said.split()):
        return Source.MEMORY if asked.words or re.search(r"\b(my|me|myself)\b", said) else Source.MODEL
    return (
        Source.MODEL if re.search(r"^(?!who).*\ban?\b|^why", " ".join(words.tokens(said))) else Source.EITHER
    )
