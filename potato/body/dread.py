"""Dread: the fear that a threat brings with it from earlier times."""

from collections.abc import Callable, Collection, Mapping

from potato.body import formulas, wording
from potato.core.feelings import Threat

Weights = Callable[[], Mapping[Threat, float]]


class Dread:
    def __init__(self, carried: dict[Threat, float], weights: Weights) -> None:
        self.level = 0.0
        self.words = wording.dread(Threat.FALL)
        self.cues: set[Threat] = set()
        self._carried = carried
        self._weights = weights

    def follow(self, active: Collection[Threat], episodes: Collection[Threat], *, lifted: bool) -> None:
        """`episodes` are those that were open before this moment."""
        # Memory raises a weight while its episode goes on. Only the weight from before the episode is
        # dreaded, or a first fright would feed on itself.
        weights = self._weights() if active or lifted else {}
        for threat in Threat:
            if threat not in episodes:
                self._carried.pop(threat, None)
                if threat in active:
                    self._carried[threat] = weights.get(threat, 0.0)
        cued = {t: min(self._carried.get(t, 0.0), weights.get(t, 0.0)) for t in sorted(active)}
        # By the time of a fall it is too late to dread one. Being lifted is its cue.
        cued.pop(Threat.FALL, None)
        if lifted:
            cued[Threat.FALL] = weights.get(Threat.FALL, 0.0)
        self.cues = set(cued)
        self.level = formulas.dread(max(cued.values(), default=0.0))
        if self.level:
            self.words = wording.dread(max(cued, key=cued.__getitem__))
