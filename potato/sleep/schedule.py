"""When the next sleep is due."""

from datetime import datetime, time, timedelta, tzinfo

from potato.core.timekeeper import DAY_S

BEDTIME = time(4)
# A bedtime this soon after a sleep is passed over. That is what makes one sleep of a clock put back an hour,
# or of a catch-up at three in the morning.
LEAST_AWAKE_S = 4 * 3600.0


def wait_s(lived_s: float, slept_s: float | None, wall_s: float | None, zone: tzinfo | None) -> float:
    """Seconds to go; zero or less is now. `slept_s` is the lived time at which the last sleep ended."""
    if wall_s is None:
        return (slept_s or 0.0) + DAY_S - lived_s
    # Only the time lived since counts, so a step of the wall clock cannot by itself bring a sleep.
    tired_from_s = wall_s - lived_s + (0.0 if slept_s is None else slept_s + LEAST_AWAKE_S)
    return _bedtime_after(tired_from_s, zone) - wall_s


def _bedtime_after(wall_s: float, zone: tzinfo | None) -> float:
    day = datetime.fromtimestamp(wall_s, zone).date()
    bedtimes = (datetime.combine(day + timedelta(days), BEDTIME, zone).timestamp() for days in range(3))
    return next(bedtime for bedtime in bedtimes if bedtime > wall_s)
