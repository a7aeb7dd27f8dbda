"""The cleaner's first pass: whatever is marked by symbols around it."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from potato.voice.directions import is_direction
from potato.voice.tape import Tape, Waiting

SPAN_CHARS = 160  # an opener that is not closed within this many characters was not an opener
_SPOKEN_SYMBOLS = "+=<>×÷±−°|~`"
_UNSPOKEN_BLOCKS = ("think", "thinking", "thought", "reasoning", "tool_call")
_OPENS_A_ROLE = re.compile(r"\|?(?:im_start|start_of_turn|start_header_id)\|?")
_TAG = re.compile(r"[|/<].*|[\w:-]+(?: ?/| .*=.*)?")


@lru_cache(maxsize=1024)
def plain(char: str) -> str:
    """Every kind of asterisk as `*`, fancy letters as plain ones, and pictures as spaces."""
    name, category = unicodedata.name(char, ""), unicodedata.category(char)
    if "ASTERI" in name or char in "٭⋆※⁕":
        return "*"
    if char == "…" or name.startswith(("FULLWIDTH", "MATHEMATICAL")):
        char = unicodedata.normalize("NFKC", char)
        category = unicodedata.category(char[0])
    if char in "\n\r\u2028\u2029":
        return "\n"
    if category in ("Cf", "Me") or "VARIATION SELECTOR" in name or char == "\\":
        return ""
    if char in "•‣⁃":
        return "- "
    if category[0] in "CZ" or category in ("So", "Sk", "Sm") or char in "‼⁉ℹ〰〽":
        return char if char in _SPOKEN_SYMBOLS else " "
    return {"’": "'", "‘": "'", "“": '"', "”": '"'}.get(char, char)


class Markup:
    """Reads the tape and passes on, a character at a time, what is left without the markup."""

    def __init__(self, tape: Tape, emit: Callable[[str], None]) -> None:
        self._tape = tape
        self._emit = emit
        self._recent = "\n"
        self._emphases = 0

    def read(self) -> Waiting[None]:
        readers = {"*": self._star, "_": self._underscore, "(": self._aside, "<": self._tag, "`": self._code}
        readers |= {"[": self._bracket, "{": self._braces}
        while char := (yield from self._tape.peek()):
            if char in readers:
                yield from readers[char]()
            else:
                self._replace(1, "" if char in "]}~" else " " if char == "|" else char)

    def _replace(self, count: int, text: str) -> None:
        self._tape.skip(count)
        for char in text:
            if char.isalnum() or not self._recent.endswith(char * 3):  # endless dots become three
                self._recent = self._recent[-40:] + char
                self._emit(char)
            if char == "\n":
                self._emphases = 0

    def _word_before(self) -> str:
        before = self._recent.rstrip(' "')
        return "" if before[-1:] in "\n.!?" else before.split()[-1]

    def _star(self) -> Waiting[None]:
        count = yield from self._tape.run("*")
        spaced = self._recent.endswith(" ")
        if (yield from self._multiplies(count, spaced)):
            self._replace(count, " times " if count == 1 else " to the power of ")
        elif self._emphases and not spaced:
            self._emphases -= 1
            self._replace(count, "")
        elif not (yield from self._direction(count, "*")):
            self._emphases += (yield from self._tape.peek(count)) != " "
            self._replace(count, "- " if count == 1 and not self._emphases and self._at_line_start() else "")

    def _at_line_start(self) -> bool:
        return self._recent.rstrip(" ").endswith("\n")

    def _multiplies(self, count: int, spaced: bool) -> Waiting[bool]:
        left = r"(?:[\d)%]|\b[a-zA-HJ-Z]) $" if spaced else r"[\d)]$"
        if count > 2 or not re.search(left, self._recent):
            return False
        gap = (yield from self._tape.peek(count)) == " "
        right = yield from self._tape.peek(count + gap)
        if gap and spaced and right.isalpha():
            body, closed = yield from self._tape.span(count, "*", SPAN_CHARS)
            return not (closed and is_direction(body, "1"))
        if gap and spaced:
            return right.isdigit() or right in ("(", "-", "$", ".")
        if right.isdigit() and spaced:  # "3 *4", but not "room 3 *4 times*"
            return not (yield from self._tape.span(count, "*", SPAN_CHARS))[1]
        return (right.isdigit() or right == "(") and not (gap and self._emphases)

    def _direction(self, count: int, closer: str) -> Waiting[bool]:
        """Drop the stage direction that opens here, if it is one."""
        body, closed = yield from self._tape.span(count, closer, SPAN_CHARS)
        broke_off = not closed and re.fullmatch(r"[a-z][a-z ]{,30}", body) and self._recent[-1].isspace()
        before, bracketed = self._word_before(), closer in ")}"
        if not (closed or broke_off) or not is_direction(body, before, bold=count > 1, bracketed=bracketed):
            return False
        self._replace(count + len(body), " ")
        self._tape.skip((yield from self._tape.run(closer)))
        return True

    def _underscore(self) -> Waiting[None]:
        count = yield from self._tape.run("_")
        if not self._recent[-1].isspace():
            inside_word = (yield from self._tape.peek(count)).isalnum()
            self._replace(count, " " if inside_word and not self._in_address() else "")
        elif not (yield from self._direction(count, "_")):
            self._replace(count, "")

    def _in_address(self) -> bool:
        return bool(re.search(r"/\S*$|\S{40}$", self._recent))

    def _aside(self) -> Waiting[None]:
        if self._recent[-1] in ":-" or not (yield from self._direction(1, ")")):
            self._replace(1, "(")

    def _bracket(self) -> Waiting[None]:
        body, closed = yield from self._tape.span(1, "]", SPAN_CHARS)
        after = len(body) + 2
        if closed and (yield from self._tape.peek(after)) == "(":
            address, closed = yield from self._tape.span(after, ")", 10 * SPAN_CHARS)
            self._replace(after + len(address) + closed, re.sub(r"[*_`~|<>\[{}]", "", body))
        else:
            # Square brackets hold directions, tags and footnote marks, and one that broke off is no better.
            self._replace(after - 1 + closed if closed or not re.search(r"[.!?]", body) else 1, " ")

    def _braces(self) -> Waiting[None]:
        if not (yield from self._direction(1, "}")):
            self._replace(1, "")

    def _code(self) -> Waiting[None]:
        count = yield from self._tape.run("`")
        self._tape.skip(count)
        if count >= 3:
            yield from self._tape.skip_past("```")
            self._replace(0, "\n")

    def _tag(self) -> Waiting[None]:
        first = yield from self._tape.peek(1)
        if not (first.isalpha() or first in ("|", "/", "<")):
            self._replace(1, "<" if first else "")
            return
        body, closed = yield from self._tape.span(1, ">", SPAN_CHARS)
        if not closed and first == "|":
            body = body.partition(" ")[0]
        if not _TAG.fullmatch(body):
            self._replace(1, " ")
            return
        self._replace(len(body) + 1 + closed, "" if body.strip("/") in ("b", "i", "em", "strong") else " ")
        if body.lower() in _UNSPOKEN_BLOCKS:
            yield from self._tape.skip_past(f"</{body.lower()}>")
        elif _OPENS_A_ROLE.fullmatch(body):
            for role in ("assistant", "user", "system", "model"):
                if (yield from self._tape.starts(role)):
                    self._replace(len(role), "\n")
