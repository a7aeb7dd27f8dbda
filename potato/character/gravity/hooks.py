"""Running one of the owner's commands. It blocks, so it belongs on a thread."""

import os
import shlex
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress

_THE_SERVICES_OWN = ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID")


class Hooks:
    """No shell is involved, and a command is given no word that anybody said."""

    def __init__(self) -> None:
        self._running: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, command: str, told: Mapping[str, str], timeout_s: float) -> str:
        """Returns what went wrong, if anything."""
        if self._closed:
            return "was not run, since Potato is stopping"
        env = {name: value for name, value in os.environ.items() if name not in _THE_SERVICES_OWN}
        program, *arguments = shlex.split(command)
        try:
            self._running = process = subprocess.Popen(
                [program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=env | dict(told),
                start_new_session=True,
            )
        except OSError as error:
            return f"could not be run: {error.strerror}"
        try:
            return f"exited with {code}" if (code := process.wait(timeout_s)) else ""
        except subprocess.TimeoutExpired:
            self._kill()
            process.wait()
            return f"was stopped after {timeout_s:g} s"

    def close(self) -> None:
        """From any thread."""
        self._closed = True
        self._kill()

    def _kill(self) -> None:
        """With whatever it has started."""
        if self._running and self._running.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._running.pid, signal.SIGKILL)
