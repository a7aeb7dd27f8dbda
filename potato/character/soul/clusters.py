"""Biases that pull together, and how hard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from potato.character.biases.bias import Bias
from potato.character.biases.evidence import normalised
from potato.core.timekeeper import DAY_S

SAME_CLUSTER = 0.65
FEWEST_DETECTIONS, FEWEST_DAYS = 3, 7
FIRES_FROM = 0.40


def momentum(detections: int, strength: float, days: float, reinforcements: int, size: int) -> float:
    if detections < FEWEST_DETECTIONS or days < FEWEST_DAYS:
        return 0.0
    # A product, so that no amount of one thing makes up for the lack of another.
    lasting = min(detections / 10, 1) * strength * min(days / 30, 1) * min(reinforcements / 20, 1)
    return round(min(1.0, lasting + 0.2 * min(size / 5, 1)), 6)


@dataclass(frozen=True)
class Cluster:
    biases: tuple[Bias, ...]  # the most often seen first

    @property
    def ids(self) -> list[int]:
        return [bias.id for bias in self.biases]

    @property
    def days(self) -> float:
        return (max(bias.last_s for bias in self.biases) - min(bias.first_s for bias in self.biases)) / DAY_S

    @property
    def momentum(self) -> float:
        return momentum(
            sum(bias.detections for bias in self.biases),
            fmean(bias.strength for bias in self.biases),
            self.days,
            sum(bias.reinforcements for bias in self.biases),
            len(self.biases),
        )


def gather(biases: Sequence[Bias], cosine: Callable[[Bias, Bias], float]) -> list[Cluster]:
    """By single linkage, the highest momentum first. Two that pull opposite ways on a target drop out."""
    groups: list[list[Bias]] = []
    for bias in biases:
        linked = [group for group in groups if any(_links(bias, other, cosine) for other in group)]
        groups = [group for group in groups if group not in linked]
        groups.append([bias, *(other for group in linked for other in group)])
    pulls = {(normalised(bias.target), bias.direction) for bias in biases}
    torn = {
        target for target, way in pulls for same, other_way in pulls if same == target and way != other_way
    }
    clusters = [
        Cluster(tuple(sorted(group, key=lambda bias: (-bias.detections, bias.id))))
        for group in groups
        if all(normalised(bias.target) not in torn for bias in group)
    ]
    return sorted(clusters, key=lambda cluster: -cluster.momentum)


def _links(one: Bias, other: Bias, cosine: Callable[[Bias, Bias], float]) -> bool:
    same_kind = one.category is other.category and one.direction is other.direction
    return same_kind and cosine(one, other) >= SAME_CLUSTER
