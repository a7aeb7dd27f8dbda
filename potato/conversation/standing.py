"""Sharing the few tokens after the persona among the parts that have something to say there."""

from collections.abc import Callable, Sequence

STANDING_TOKENS = 150


def shared(offered: Sequence[Sequence[str]], size: Callable[[str], int]) -> tuple[str, ...]:
    """`offered` is each part's lines, the weightiest first, and the parts in order of precedence.

    Every part's first line goes in, then its next ones up to an equal share, and precedence takes the rest.
    """
    parts = [[" ".join(line.split()) for line in lines if line.strip()] for lines in offered]
    parts = [lines for lines in parts if lines]
    taken: list[list[str]] = [[] for _ in parts]
    left = STANDING_TOKENS
    for most_lines, most_tokens in ((1, left), (left, left // max(1, len(parts))), (left, left)):
        for lines, own in zip(parts, taken, strict=True):
            for line in lines:
                fits = size(line) <= min(left, most_tokens - sum(map(size, own)))
                if len(own) < most_lines and fits and not any(line in each for each in taken):
                    own.append(line)
                    left -= size(line)
    return tuple(
        line for lines, own in zip(parts, taken, strict=True) for line in sorted(own, key=lines.index)
    )
