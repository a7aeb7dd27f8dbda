"""`potato chat`, with the service stopped and running."""

from contextlib import nullcontext

import pytest

from tests.support import potato, service

LINES = [
    "What time is it?",
    "",
    "/nonsense",
    "x" * 8001,
    "timer for 5 minutes",
    "/timers",
    "/quit",
    "timer for 7 minutes",
]


@pytest.mark.model
@pytest.mark.parametrize("robot", [nullcontext, service])
def test_chat_talks_shows_the_mood_and_outlives_bad_lines(robot):
    with robot():
        done = potato("chat", stdin="\r\n".join(LINES))
    assert done.returncode == 0 and done.stdout.count("(calm; fear 0.00") == 1
    assert "Potato: Your 5 minute timer is running." in done.stdout
    assert "5 minute timer, in" in done.stdout and "7 minute" not in done.stdout
    assert "There is no /nonsense" in done.stderr and "8,000" in done.stderr
