"""Heartbeats, which are counted in lived time and never ticked."""

import math

from potato.core.timekeeper import DAY_S

HEARTBEAT_S = 300.0
DETECTION_BEATS, EVOLUTION_BEATS = 12, 72
FEWEST_NEW_EXCHANGES = 3
RETIRED_AFTER_S = 60 * DAY_S

# Saved lived times, each None while there is nothing to wait for.
READY_KEY = "biases.ready_s"  # when the third new exchange happened
STIRRED_KEY = "biases.stirred_s"  # the first change to a bias since evolution last looked
STALEST_KEY = "biases.stalest_s"  # the last detection of the active bias that has gone longest unseen


def next_beat_s(after_s: float | None, beats: int) -> float:
    """The first of every so many heartbeats after this time."""
    period_s = beats * HEARTBEAT_S
    return math.inf if after_s is None else (after_s // period_s + 1) * period_s
