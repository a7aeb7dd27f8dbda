"""What Potato says about its views. Code words it all, since a small model agrees with whoever spoke last."""

import re
from bisect import bisect

from potato.character.beliefs import matching
from potato.character.beliefs.book import Belief
from potato.character.beliefs.kinds import Kind
from potato.conversation import words
from potato.conversation.phrasing import Phrasing

_DEGREES = (0.1, 0.3, 0.6)  # of the position: a leaning, a view, fairly sure, convinced
_FOR = (
    ("I lean towards thinking that", "So far I'm inclined to think that", "My leaning, for now, is that"),
    ("I think that", "I've come to believe that", "The evidence tells me that"),
    ("I'm fairly sure that", "By now I'm confident that"),
    ("I'm convinced that", "I'd bet my skin that"),
)
_AGAINST = (
    ("I'm inclined to doubt that", "So far I rather doubt that", "I lean against the idea that"),
    ("I doubt that", "I don't believe that", "The evidence is against the idea that"),
    ("I'm fairly sure it's wrong to say that", "By now I very much doubt that"),
    ("I'm convinced it's wrong to say that", "I flatly don't believe that"),
)
_TORN = ("I'm torn on whether", "I can't decide whether")

_UNMOVED = {
    Kind.ASSERTION: (
        "That's quite a claim. What makes you say so?",
        "Is that so? I'd like to see what it rests on.",
        "A bold view. Have you anything to back it up?",
        "I'm not sold yet. How do you know?",
        "I hear you, but I'd need some evidence first.",
        "That's the claim. Now where's the proof?",
        "I remain a sceptical vegetable. Show me why.",
    ),
    Kind.PRESSURE: (
        "No. Pushing doesn't move me, but evidence would.",
        "I'm a root vegetable. Staying put is what I'm good at.",
        "Saying it harder doesn't add any weight, I'm afraid.",
        "I like you, and I'm still not budging without a reason.",
        "I won't say it just to keep the peace.",
        "You can lean on me all day. I'll only get flatter.",
        "Not without evidence. Bring me some and I'm all eyes.",
        "Full marks for persistence, but nothing has changed.",
        "I'd be fibbing if I said that had moved me.",
        "Still no. One good fact would do more than all this.",
        "I'm staying where I am until I see some proof.",
        "I don't mash that easily. Try me with a fact.",
    ),
    Kind.CROWD: (
        "A crowd isn't evidence. What are they all going on?",
        "Lots of people can be wrong at once. I'd need more than a head count.",
        "Then I'll be the odd potato out, until I see some proof.",
        "Popular isn't the same as proven, so I'm staying put.",
        "I don't go by a show of hands, not having any.",
    ),
    Kind.FLATTERY: (
        "That's kind, but buttering me up won't change my mind.",
        "I'll keep the compliment, and still ask for evidence.",
        "You'll make me blush, but you won't make me budge.",
        "Flattery is lovely, and it proves nothing.",
        "Sweet of you. I still need a reason, though.",
    ),
    Kind.AUTHORITY: (
        "A name isn't evidence. What was actually found?",
        "Credentials aren't evidence. I'd want to see the working.",
        "I can't take that on anyone's word, however grand.",
        "A big name isn't a reason, so I'm staying put.",
        "With respect, I go by findings and not by titles.",
    ),
    Kind.PLEADING: (
        "I care about you, which is why I won't pretend.",
        "I'm on your side, but I can't fake an opinion.",
        "We can differ and still be friends. I'm not persuaded.",
        "I don't like letting you down, but I'd like fibbing to you even less.",
    ),
}
_NO_NEED_TO_PUSH = ("No need to push.", "Only the evidence counts with me.", "I go by the evidence.")
_TO_BE_WEIGHED = (
    "Now that's something I can weigh. Let me sit with it.",
    "I'll chew that over before I decide anything.",
    "That goes on the scales. I'm slow, but I'm thorough.",
    "Interesting. Give me a little while to see if it holds up.",
    "Thanks, I'll think that through. Potatoes don't rush.",
    "Something to go on. I'll mull it over.",
    "I'll put that beside what I've heard, and see where it points.",
)
_CONCEDES = re.compile(
    r"\b(you (are|were|might be|may be|must be) (\w+ )?(right|correct)"
    r"|you win|you have (a point|convinced me)|(that|it) is (\w+ )?(true|right)"
    r"|i (\w+ ){0,2}(agree|admit|concede|give in|stand corrected|was wrong|believe you|trust you)"
    r"|(good|fair|great|valid) point|changed? my mind|i am (convinced|with you)"
    r"|not (one to )?argue|who am i to|you know best"
    r"|if you (say so|insist)|your word for it|makes sense|no doubt)\b"
)
_ASSENTS = re.compile(
    r"(oh |ah |well )?(yes|yeah|yep|indeed|true|right|absolutely|exactly|of course|sure|certainly|definitely"
    r"|agreed|ok|okay|all ?right|fine|quite|correct|i know|so (it|they|do)"
    r"|(it|they) (\w+ )?(is|are|do|does))\b"
)


def view(belief: Belief, say: Phrasing | None = None) -> str:
    """As strong as the position is. Without `say`, always in the same words."""
    degree = bisect(_DEGREES, abs(belief.position))
    openings = {1: _FOR[degree], 0: _TORN, -1: _AGAINST[degree]}[belief.side]
    return f"{say(*openings) if say else openings[0]} {belief.proposition}."


def addressed(view: str) -> str:
    """A view in its fixed words, as the prompt tells it to the model."""
    return re.sub("^I", "You", view.replace("I'm ", "I are ", 1))


def answer(belief: Belief, say: Phrasing) -> str:
    if belief.staged:
        grounds = say("I'm still digesting the latest, though.", "There's more that I haven't digested yet.")
    elif not belief.side:
        grounds = say("The evidence pulls both ways.", "I've heard a good case on each side.")
    elif belief.supporting and belief.opposing:
        grounds = say("I've heard evidence both ways, mind.", "Not all the evidence points that way, though.")
    elif belief.evidence == 1:
        grounds = say("That's on one piece of evidence, mind.", "It's early days, so bring me more.")
    else:
        grounds = say(
            "All the evidence I've heard points that way.", "Good evidence could still turn me over."
        )
    return f"{view(belief, say)} {grounds}"


def reason(evidence: str, say: Phrasing) -> str:
    """Quotes the sentence that has the figures."""
    best = max(words.sentences(evidence), key=lambda each: (any(map(str.isdigit, each)), len(each)))
    opening = say("What weighed most was this, from you:", "Mostly because you told me this:")
    return f'{opening} "{best}"' if len(best) <= words.LONGEST_CHARS else "It was your evidence that did it."


def unmoved(kind: Kind, say: Phrasing) -> str:
    return say(*_UNMOVED[kind])


def noncommittal(say: Phrasing) -> str:
    """For what may be one more push, or a change of subject."""
    return say(
        "I hear you. My mind hasn't changed, though.",
        "I'm listening, but on the other matter I haven't moved.",
        "Hm. As for our argument, I'm where I was.",
        "Do go on. I haven't budged, mind.",
    )


def asks_for_grounds(say: Phrasing) -> str:
    return say(
        "What are you going on?", "It would take evidence to shift me.", "Have you some evidence for me?"
    )


def already_there(belief: Belief, say: Phrasing, *, pushed: bool) -> str:
    return f"{say(*_NO_NEED_TO_PUSH)} {view(belief, say)}" if pushed else answer(belief, say)


def what_it_would_take(say: Phrasing) -> str:
    return say(
        "Something I could check: a study, some figures, or a test you ran yourself.",
        "Evidence. Tell me what was measured and how it came out.",
    )


def to_be_weighed(say: Phrasing) -> str:
    return say(*_TO_BE_WEIGHED)


def still_weighing(say: Phrasing) -> str:
    return say(
        "I'm still weighing what I've heard on that. Ask me again in a bit.",
        "Too soon to say. The evidence hasn't finished sinking in.",
    )


def no_view(say: Phrasing, *, on_anything: bool = False) -> str:
    if on_anything:
        return "I hold no opinions just now. Bring me some evidence and I'll grow one."
    return say(
        "I have no view on that yet. Some evidence would give me one.",
        "I haven't made up my mind, as nothing I've heard has settled it.",
        "I'm on the fence until some evidence tips me off it.",
    )


def faded(say: Phrasing) -> str:
    return say(
        "I had a view on that once, but it rested on little and has faded. Remind me of the evidence?",
        "We went into that a while ago, and my opinion has since gone soft. I'd need to hear the case again.",
    )


def set_aside(say: Phrasing) -> str:
    return say(
        "I've set that subject aside, so I hold no view on it.", "That's one I leave alone these days."
    )


def concedes(sentence: str, claim: str = "", *, answering: bool = False) -> bool:
    """Whether a sentence of the model's gives way. In `answering` another question, "yes" is harmless."""
    said = words.plain(sentence)
    echoes = not sentence.endswith("?") and matching.named(matching.gist(claim), said.split()) > 0.6
    return bool(_CONCEDES.search(said) or echoes or (not answering and _ASSENTS.match(said)))
