"""Lived time, which never runs backwards, and local time, which is known only from a trusted source."""

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from potato.core.clock import Clock
from potato.core.config.time import TimeConfig

DAY_S = 86_400.0


@dataclass(frozen=True)
class Checkpoint:
    """What the store keeps of the clock. The anchor is the last moment at which the date was trusted."""

    lived_s: float = 0.0
    anchor_lived_s: float | None = None
    anchor_wall_s: float | None = None


class Timekeeper:
    """Belongs to the loop. Hand a thread the numbers, not the Timekeeper."""

    def __init__(self, clock: Clock, config: TimeConfig) -> None:
        self._clock = clock
        self._config = config
        self.zone = ZoneInfo(config.zone) if config.zone else None  # None is the system's
        self._told_offset_s: float | None = None
        self.resume(Checkpoint())

    def resume(self, saved: Checkpoint) -> None:
        self._saved = saved
        self._lived_offset_s = saved.lived_s - self._clock.monotonic()
        self._downtime_owed = True

    def trust(self, wall_s: float) -> None:
        """Take the time from the owner or a GPS, until power-off."""
        self._told_offset_s = wall_s - self._clock.monotonic()

    def wall(self) -> float | None:
        """Seconds since the epoch, or None where nothing vouches for them."""
        if self._told_offset_s is not None:
            return self._clock.monotonic() + self._told_offset_s
        return self._clock.wall() if self._config.trust_system or self._clock.synced() else None

    def now(self) -> datetime | None:
        """Local time, or None where it is not trusted."""
        wall_s = self.wall()
        return None if wall_s is None else self.local(wall_s)

    def local(self, wall_s: float) -> datetime:
        return datetime.fromtimestamp(wall_s, UTC).astimezone(self.zone)

    def lived(self) -> float:
        """Seconds since birth. It jumps forward once, by the downtime, when the date is first trusted."""
        if self._downtime_owed and (wall_s := self.wall()) is not None:
            self._downtime_owed = False
            saved = self._saved
            if saved.anchor_wall_s is not None and saved.anchor_lived_s is not None:
                by_calendar_s = saved.anchor_lived_s + wall_s - saved.anchor_wall_s
                self._lived_offset_s = max(self._lived_offset_s, by_calendar_s - self._clock.monotonic())
        return self._clock.monotonic() + self._lived_offset_s

    def checkpoint(self) -> Checkpoint:
        lived_s, wall_s = self.lived(), self.wall()
        if wall_s is None:
            return Checkpoint(lived_s, self._saved.anchor_lived_s, self._saved.anchor_wall_s)
        self._saved = Checkpoint(lived_s, lived_s, wall_s)
        return self._saved

    def quiet_hours(self) -> bool:
        now = self.now()
        if now is None:
            return False
        start, end, at = self._config.quiet_from, self._config.quiet_until, now.time()
        return start <= at < end if start <= end else at >= start or at < end
