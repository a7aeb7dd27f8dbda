"""An episode is one stretch of one threat, however long it lasts and however it wavers."""

from dataclasses import dataclass, field

from potato.body.situation import Danger
from potato.core.feelings import Episode, Threat

OPENS_ABOVE = 0.10
CLOSES_AFTER_S = 1800.0
# Each telling is a write to the disk, so a peak that creeps up is told at round figures, and then once more.
TOLD_EVERY = 0.05
TOLD_WITHIN_S = 20.0


@dataclass
class OpenEpisode:
    opened_s: float
    active_s: float  # when its threat was last there
    peak: float = 0.0  # stays zero while another threat is always the larger
    words: str = ""  # empty while there is nothing to tell
    told_peak: float = 0.0
    tell_by_s: float | None = None


@dataclass(frozen=True)
class Fright:
    threat: Threat
    words: str  # in the past tense
    peak: float
    lived_s: float
    ago_s: float = 0.0


@dataclass
class EpisodeState:
    open: dict[Threat, OpenEpisode] = field(default_factory=dict)
    last_fright: Fright | None = None


class Episodes:
    def __init__(self, state: EpisodeState) -> None:
        self.state = state
        self._active: frozenset[Threat] = frozenset()

    def follow(self, danger: Danger, now_s: float) -> list[Episode]:
        """Call at each change and each deadline. Returns what memory should hear of."""
        was_active, self._active = self._active, danger.active
        fear, episodes = danger.sensed_fear, self.state.open
        if fear > OPENS_ABOVE and self._active:
            for threat in self._active - episodes.keys():
                episodes[threat] = OpenEpisode(now_s, now_s)
            threat = max(sorted(self._active), key=danger.shares.__getitem__)
            self._feel(threat, fear, danger.menaces[threat].words.past, now_s)
        news = []
        for threat, episode in sorted(episodes.items()):
            if threat in was_active or threat in self._active:
                episode.active_s = now_s
            closed = now_s >= episode.active_s + CLOSES_AFTER_S
            if closed:
                del episodes[threat]
            if episode.words and (closed or (episode.tell_by_s is not None and now_s >= episode.tell_by_s)):
                episode.told_peak, episode.tell_by_s = episode.peak, None
                news.append(Episode(threat, episode.opened_s, episode.peak, episode.words, closed))
        return news

    def forget(self, words: str) -> None:
        """An episode that was erased is not told again, unless it gets worse."""
        if self.state.last_fright and self.state.last_fright.words == words:
            self.state.last_fright = None
        for episode in self.state.open.values():
            if episode.words == words:
                episode.words, episode.tell_by_s = "", None

    def _feel(self, threat: Threat, fear: float, words: str, now_s: float) -> None:
        episode = self.state.open[threat]
        if fear >= episode.peak:
            self.state.last_fright = Fright(threat, words, fear, now_s)
        if fear > episode.peak:
            episode.peak, episode.words = fear, words
            if _step(fear) > _step(episode.told_peak):
                episode.tell_by_s = now_s
            elif episode.tell_by_s is None:
                episode.tell_by_s = now_s + TOLD_WITHIN_S

    def deadlines(self) -> list[float]:
        episodes = self.state.open
        tellings = [each.tell_by_s for each in episodes.values() if each.tell_by_s is not None]
        return tellings + [episodes[t].active_s + CLOSES_AFTER_S for t in episodes.keys() - self._active]


def _step(fear: float) -> int:
    return int(round(fear / TOLD_EVERY, 6))
