"""Telling a stage direction, which goes, from an emphasised or bracketed phrase, which stays."""

import re

_GESTURE = re.compile(
    r"(?:sigh|laugh|laughter|chuckl|giggl|snicker|cackl|smil|grin|smirk|wink|nod|shrug|blush|frown|pout|gasp"
    r"|gulp|cough|sniff|sniffl|sneez|sob|whimper|yawn|snor|snort|groan|moan|grumbl|mutter|mumbl|murmur|whisper"
    r"|hum|whistl|beep|boop|bleep|buzz|whir|chirp|squeak|squeal|purr|shiver|shudder|trembl|wiggl|wobbl|blink"
    r"|paus|exhal|inhal|facepalm|ahem|applause|scoff|winc|cring|flinch|hug|stammer|stutter)"
    r"(?:e|e?s|.?ing|.?ed)?"
)
_MOVES = re.compile(
    r"(?:wave|hide|bounce|spin|roll|stretche|stare|lean|clap|dance|crie|shake|jump|twirl|glow|beam|pat|tilt|glance"
    r"|ponder|twitche|fidget|snuggle|cuddle|hesitate|scream|yelp|cheer|bow|salute|swallow|breathe|clear)s"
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
# After one of these the sentence needs the word: "she *laughs* at it", "I am *shivering*".
_TAKES_AN_S_FORM = re.compile(r"he|she|it|who|the|my|your|his|our|their|of|love|like|big|little|always|never")
_TAKES_ANOTHER = re.compile(
    rf"{_TAKES_AN_S_FORM.pattern}|i|we|they|an?|to|is|are|am|was|were|be|not|and|or|can|will|do|\w+'(?:t|m|re|s|ll)"
)


def is_direction(body: str, word_before: str, *, bold: bool = False, bracketed: bool = False) -> bool:
    """`word_before` is empty where the phrase opens a line or follows the end of a sentence."""
    words = re.findall(r"[\w']+", body)
    lower = [word.lower() for word in words]
    verb = next((word for word in lower if not _MANNER.fullmatch(word)), None)
    if verb is None:
        return bool(words) and (bracketed or not word_before)
    gesture = _GESTURE.fullmatch(verb) or (_MOVES.fullmatch(verb) and not bold)
    needs_it = _TAKES_AN_S_FORM if gesture and verb.endswith("s") else _TAKES_ANOTHER
    if needs_it.fullmatch(word_before.lower()) and not (bracketed and gesture):
        return False
    if gesture:
        # Bare and bold, it may be an order that the sentence goes on from: "**Hug** the cat".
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
