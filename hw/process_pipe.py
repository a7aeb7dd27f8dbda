"""A child program whose output is read without waiting."""

import fcntl
import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress

_PIPE_BYTES = 1 << 20  # the most that Linux gives an ordinary user; the usual 64 KiB holds one frame


class ProcessPipe:
    def __init__(self, command: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
        )
        assert self._process.stdout and self._process.stderr
        self._output, self._errors = self._process.stdout, self._process.stderr
        self._complaints = b""
        os.set_blocking(self._output.fileno(), False)
        os.set_blocking(self._errors.fileno(), False)
        with suppress(OSError):
            fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def read(self) -> bytes:
        data: bytes | None = self._output.read(_PIPE_BYTES)
        # Always drained, or a talkative program would block on it.
        self._complaints = (self._complaints + (self._errors.read(_PIPE_BYTES) or b""))[-1000:]
        if data == b"":
            raise EOFError(self._complaints.decode(errors="replace").strip().rpartition("\n")[2])
        return data or b""

    def close(self) -> None:
        self._process.terminate()
        self._output.close()
        self._errors.close()
        try:
            self._process.wait(0.5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
