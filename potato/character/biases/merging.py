"""When two detections are of one bias, and what the second makes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from potato.character.biases.bias import Bias, Status, Tendency
from potato.character.biases.evidence import normalised
from potato.conversation import words

SAME_BIAS = 0.75  # a cosine of descriptions, which must be passed


def same_pull(one: Bias | Tendency, other: Bias | Tendency) -> bool:
    return one.direction is other.direction and normalised(one.target) == normalised(other.target)


def is_same(one: Bias | Tendency, other: Bias | Tendency, cosine: float) -> bool:
    """Opposites embed alike, so no cosine joins two directions."""
    same_kind = one.category is other.category and one.direction is other.direction
    return same_kind and (cosine > SAME_BIAS or same_pull(one, other))


def match(found: Tendency, known: Sequence[Bias], cosines: Mapping[int, float]) -> Bias | None:
    same = [bias for bias in known if is_same(found, bias, cosines.get(bias.id, 0.0))]
    return max(same, key=lambda bias: (same_pull(found, bias), cosines.get(bias.id, 0.0)), default=None)


def merged(bias: Bias, found: Tendency, lived_s: float) -> Bias:
    # The owner or the guard has ruled on an inactive bias's words, so those stay.
    status = Status.ACTIVE if bias.status is Status.RETIRED else bias.status
    if status is Status.ACTIVE and len(words.content(found.description)) > len(
        words.content(bias.description)
    ):
        bias = replace(bias, description=found.description, target=found.target)
    return replace(
        bias,
        status=status,
        strength=(bias.strength * bias.detections + found.strength) / (bias.detections + 1),
        detections=bias.detections + 1,
        last_s=lived_s,
    )


def reinforces(bias: Bias, found: Tendency) -> bool:
    """A reply that carried the bias's note has been counted already, and may only be obeying it."""
    return any(quote.exchange.new and quote.exchange.noted != bias.id for quote in found.quotes)
