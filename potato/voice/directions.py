"""Telling a stage direction, which goes, from an emphasised or bracketed phrase, which stays."""

import re

_GESTURE = re.compile(
    r"(?:sigh|laugh|laughter|chuckl|giggl|snicker|cackl|smil|grin|smirk|wink|nod|shrug|blush|frown|pout|gasp"
    r"|gulp|cough|sniff|sniffl|sneez|sob|whimper|yawn|snor|snort|groan|moan|grumbl|mutter|mumbl|murmur|whisper"
    r"|hum|whistl|beep|boop|bleep|buzz|whir|chirp|squeak|squeal|purr|shiver|shudder|trembl|wiggl|wobbl|blink"
    r"|paus|exhal|inhal|facepalm|ahem|applause|scoff|winc|cring|flinch|hug|stammer|stutter)"
    r"(?:e|e?s|.?ing|.?ed)?"
)
_SOUND = re.compile(r"noises?|sounds?|silence|breath|voice|tone|static|music")
_ACTION = re.compile(r"[a-z]{2,}(?:[^sui']s|ing)")
_MANNER = re.compile(
    r"(?:soft|quiet|nervous|sad|happi|gent|excited|sarcastical|warm|shy|sleepi|cheerful|dry|dri|slow)ly"
)
# These look like actions or open a lower-case phrase, yet are what people stress.
_STRESSED = re.compile(
    r"always|yours|ours|hers|theirs|does|thanks|perhaps|sometimes|lots|\w*thing|amazing|very|so|not|really|too"
)
# After one of these the sentence needs the word: "she *laughs* at it", "a big *hug*".
_NEEDS_A_WORD = re.compile(
    r"i|we|he|she|they|who|a|an|the|my|your|his|our|their|to|of|is|are|am|was|were|be|not|never|always|and|or"
    r"|love|like|big|little|can|will|do|\w+'(?:t|m|re|s|ll)"
)


def is_direction(body: str, word_before: str, *, bold: bool = False) -> bool:
    """`word_before` is empty where the phrase opens a line or follows the end of a sentence."""
    words = re.findall(r"[\w']+", body)
    if not words or _NEEDS_A_WORD.fullmatch(word_before.lower()):
        return False
    lower = [word.lower() for word in words]
    verb = next((word for word in lower if not _MANNER.fullmatch(word)), None)
    if verb is None:
        return not word_before
    if _GESTURE.fullmatch(verb):
        # Bare and capitalised, it may be an order that the sentence goes on from: "**Hug** the cat".
        return verb.endswith(("s", "ing")) or not bold
    if bold or _STRESSED.fullmatch(verb) or any(word[0].isupper() or word.isdigit() for word in words[1:]):
        return False
    phrase, capital = len(words) > 1, not words[0][0].islower()
    if word_before:
        acts = verb.endswith("s") and bool(_ACTION.fullmatch(verb)) and lower[1:2] not in (["and"], ["or"])
        return phrase and not capital and (acts or bool(_GESTURE.fullmatch(lower[-1])))
    if not capital:
        return phrase or bool(_ACTION.fullmatch(verb))
    is_sentence = body.rstrip().endswith((".", "!", "?", ":"))
    named = any(pattern.fullmatch(lower[-1]) for pattern in (_GESTURE, _SOUND))
    return phrase and not is_sentence and (named or bool(_ACTION.fullmatch(verb)))
