"""Splits a stream of JPEGs into frames."""

import re

MAX_FRAME_BYTES = 2 << 20

_START = b"\xff\xd8\xff"
# Compressed data escapes its own 0xFF bytes, so inside a frame these can only be markers.
_START_OR_END = re.compile(rb"\xff(?:\xd8(?=\xff)|\xd9)")


class Splitter:
    """A new start abandons an unfinished frame. A video stream has no EXIF thumbnails to look like one."""

    def __init__(self) -> None:
        self.pending = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        searched = max(0, len(self.pending) - 2)  # a marker may be split between two reads
        start = 0 if self.pending.startswith(_START) else None
        self.pending += data
        frames = []
        for marker in _START_OR_END.finditer(self.pending, searched):
            if marker[0] == _START[:2]:
                start = marker.start()
            elif start is not None:
                frames.append(bytes(self.pending[start : marker.end()]))
                start = None
        if start is None or len(self.pending) - start > MAX_FRAME_BYTES:
            start = max(0, len(self.pending) - 2)
        del self.pending[:start]
        return frames
