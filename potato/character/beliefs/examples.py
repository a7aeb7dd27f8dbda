"""Reading a message by the examples that it is nearest to, where no pattern takes it."""

import tomllib
from functools import cache, partial
from importlib.resources import files

from potato.character.beliefs.kinds import Kind
from potato.conversation import words
from potato.conversation.meanings import Meanings

_LIKE_A_NAME = 0.385  # the mean cosine to the nearest three


@cache
def _listed() -> dict[str, list[str]]:
    return tomllib.loads((files("potato.character.beliefs") / "examples.toml").read_text("utf-8"))


async def nearest(text: str, meanings: Meanings) -> tuple[Kind | None, float]:
    """How the nearest example pushes, if it does, and its cosine."""
    labels = {each: label for label, its_own in _listed().items() if label != "names" for each in its_own}
    said = words.straight(text)[-words.LONGEST_CHARS :]
    cosine = await meanings.of([said, *labels])
    best = max(labels, key=partial(cosine, said))
    return None if labels[best] == "ordinary" else Kind(labels[best]), cosine(said, best)


async def is_a_person(subject: str, meanings: Meanings) -> bool:
    """ "Maren is the best" and "the plumber is useless" are about people in the speaker's life."""
    first, *others = subject.split() or [""]
    if others or first.endswith("s"):
        return first == "the" and words.is_someone(others[-1])
    cosine = await meanings.of([subject, *_listed()["names"]])
    return sum(sorted(cosine(subject, name) for name in _listed()["names"])[-3:]) / 3 >= _LIKE_A_NAME
