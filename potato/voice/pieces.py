"""The cleaner's second pass: words, and the places between them where speech may be cut."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

WORD_CHARS = 200
FIRST_PHRASE_WORDS = 3
PHRASE_WORDS = 2  # pieces come out early, and the mouth joins as many as it has time to wait for
PIECE_WORDS = 12

_ROLES = (
    "assistant",
    "ai",
    "bot",
    "robot",
    "potato",
    "user",
    "human",
    "system",
    "owner",
    "reply",
    "response",
)
_ADDRESS = re.compile(r"(\W*)(?:[a-z]+://(?:[^/@]*@)?(?:www\.)?|www\.)([\w.-]*\w).*?([.,;:!?)\"']*)", re.I)
_BARE_ADDRESS = re.compile(r"(\W*)((?:[\w-]+\.)+(?:com|org|net|edu|gov|io|uk))/.*?([.,;:!?)\"']*)", re.I)
_EMOTICON = re.compile(r"(?:[:;=][-']?[()DPp3/]+|<3+|[xX]D|:[a-z]+:)(?=[.!?]*$)")
_NUMBERED = re.compile(r"\(?(\d{1,2})[.)]")
_LETTERED = re.compile(r"\(?[a-h]\)")
_TITLE = re.compile(
    r"\W*(?:(?i:mrs?|ms|dr|prof|st|mt|sgt|capt|lt|rev|vs|approx|e\.g|i\.e)|[A-HJ-Z]|(?:[A-Z]\.)+[A-Z])\."
)
_SHORTENED = re.compile(
    r"\W*(?:\d[\d:]*)?(?:[ap]\.m|etc|jr|sr|inc|ltd|ave|ft|oz|lbs?|min|ph\.d|jan|feb|aug|sept?|oct|nov|dec)\.",
    re.I,
)
_CONTINUES_A_TIME = re.compile(r"[A-Z][a-z]+day\W*|[A-Z]{3,4}\W*")
# A phrase that ended on one of these would sound broken off.
_LEANING = re.compile(
    "and|but|or|so|because|which|who|when|while|if|than|to|of|in|on|at|for|with|from|as|by"
    "|the|an?|i|my|your|very|it's|i'm|you're|that's",
    re.I,
)


@dataclass(frozen=True)
class Piece:
    """A clause or a phrase. Joined by spaces, the pieces are the cleaned text."""

    text: str
    ends_sentence: bool


class Splitter:
    def __init__(self, names: Iterable[str]) -> None:
        self._labels = {f"{name.lower()}:" for name in (*_ROLES, *names) if name}
        self._done: list[Piece] = []
        self._words: list[str] = []
        self._word = ""
        self._phrase_words = FIRST_PHRASE_WORDS
        self._in_sentence = False
        self._in_quotes = False
        self._new_line = True
        self._new_item = False
        self._number = ""  # a list marker if words follow it on its line, and else an answer: "42."
        self._next_item = 1

    def take(self) -> list[Piece]:
        done, self._done = self._done, []
        return done

    def push(self, char: str) -> None:
        if char.isspace():
            self._end_word()
            if char == "\n":
                self._end_line()
            return
        if not self._word and char.isalpha() and not self._new_line and self._is_a_phrase():
            self._cut(ends_sentence=False)
        self._in_quotes ^= char == '"'
        in_address = "/" in self._word
        if not in_address or len(self._word) < WORD_CHARS:
            self._word += char
        # These end a word whatever follows, and not waiting for the next token saves its time.
        closes = char in ",;!?—" and self._word[-2:-1].isalpha() and not self._in_quotes
        if not in_address and (len(self._word) >= WORD_CHARS or (closes and self._word[0].isalnum())):
            self._end_word()

    def finish(self) -> None:
        self._end_word()
        self._end_line()
        self._cut(ends_sentence=bool(self._words and re.search(r"[.!?]\W*$", self._words[-1])))

    def _is_a_phrase(self) -> bool:
        if len(self._words) < self._phrase_words:
            return False
        return self._words[-1][-1].isalpha() and not _LEANING.fullmatch(self._words[-1])

    def _end_line(self) -> None:
        if self._number:
            number, self._number = self._number, ""
            self._add(number)
        self._new_line, self._in_quotes = True, False

    def _end_word(self) -> None:
        word, self._word = _spoken_form(self._word), ""
        if not word or self._is_marker(word):
            return
        if not any(char.isalnum() for char in word):
            self._add_marks(word)
            return
        if self._number:
            self._number, self._new_item, self._next_item = "", True, int(self._number.strip("().")) + 1
        self._add(word)

    def _is_marker(self, word: str) -> bool:
        opens = self._new_line or not self._in_sentence
        if (numbered := _NUMBERED.fullmatch(word)) and not self._number:
            in_turn = int(numbered[1]) == self._next_item
            # "4. Easy." at the very start is an answer, and "I chose 2. It won." is no list either.
            if (in_turn and opens) or (self._new_line and self._phrase_words != FIRST_PHRASE_WORDS):
                self._number = word
                return True
        if self._new_line and (_LETTERED.fullmatch(word) or not word.strip("-+#>–—=:")):
            self._new_item = True
            return True
        if opens and word.lower() in self._labels:
            return True
        if self._words and " ".join([*self._words, word]).replace(" :", ":").lower() in self._labels:
            self._words, self._in_sentence = [], False
            return True
        return False

    def _add_marks(self, marks: str) -> None:
        """Punctuation that lost its word belongs to the word before, unless that has its own."""
        if not self._words or self._new_line:
            if self._in_sentence and marks in "&+=<>×÷±−%":
                self._words.append(marks)
        elif marks in "&+=<>×÷±−%/-–—" or marks in ("<=", ">="):
            self._words.append(marks)
        elif self._words[-1][-1] not in ".,;:!?" and marks[0] in '.,;:!?)"':
            self._words[-1] += marks
            self._cut_after(self._words[-1])

    def _add(self, word: str) -> None:
        if self._words:
            self._cut_before(word)
        elif self._new_line and (self._new_item or word[0].isupper()):
            self._in_sentence = False
        if not self._in_sentence:
            word = re.sub(r"^[.,;:!?)]+(?!\d)", "", word)
        self._words.append(word)
        self._in_sentence, self._new_line, self._new_item = True, False, False
        self._cut_after(word)

    def _cut_before(self, word: str) -> None:
        last = self._words[-1]
        capital = word.lstrip('"(')[:1].isupper()
        if _TITLE.fullmatch(last) and not self._new_item:
            return
        if self._new_line and (self._new_item or capital):
            self._words[-1] += "" if last[-1] in ".!?" else "."
            self._cut(ends_sentence=True)
        elif re.search(r"[.!?]\W*$", last):
            if capital and not _CONTINUES_A_TIME.fullmatch(word):
                self._cut(ends_sentence=True)
        elif len(self._words) >= PIECE_WORDS:
            self._cut(ends_sentence=False)

    def _cut_after(self, word: str) -> None:
        if _TITLE.fullmatch(word) or _SHORTENED.fullmatch(word) or re.search(r'\.\.\W*$|[!?]["\')]$', word):
            if len(self._words) >= 2 * PIECE_WORDS:
                self._cut(ends_sentence=False)
        elif re.search(r"[.!?。][\"')]*$", word):
            self._cut(ends_sentence=True)
        elif re.search(r"[,;:—][\"')]*$", word):
            self._cut(ends_sentence=False)
            self._in_sentence = not word.endswith(":")  # a list may follow

    def _cut(self, *, ends_sentence: bool) -> None:
        if self._words:
            self._done.append(Piece(" ".join(self._words), ends_sentence))
            self._words, self._phrase_words, self._in_sentence = [], PHRASE_WORDS, not ends_sentence


def _spoken_form(word: str) -> str:
    if address := _ADDRESS.fullmatch(word) or _BARE_ADDRESS.fullmatch(word):
        return "".join(address.groups())
    if emoticon := _EMOTICON.match(word):
        return word[emoticon.end() :]
    word = re.sub(r"^#(?=\d)", "number ", word)
    return re.sub(r"^[#>]+(?=[^\W\d])|(?<=\w)>+(?=\W*$)", "", word)
