"""Where speech goes when there is no speaker: one WAV file for each thing said, and only the latest few."""

import re
from pathlib import Path

_OURS = re.compile(r"speech-(\d+)\.wav")


class WavFolder:
    def __init__(self, folder: Path, keep: int) -> None:
        self.folder = folder
        self._keep = keep

    def _numbered(self) -> list[tuple[int, Path]]:
        found = ((_OURS.fullmatch(path.name), path) for path in self.folder.glob("speech-*.wav"))
        return sorted((int(name[1]), path) for name, path in found if name)

    def next_path(self) -> Path:
        """Makes room for it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        earlier = self._numbered()
        for _, path in earlier[: max(0, len(earlier) + 1 - self._keep)]:
            path.unlink(missing_ok=True)
        return self.folder / f"speech-{earlier[-1][0] + 1 if earlier else 1:06}.wav"

    def erase(self) -> None:
        for _, path in self._numbered():
            path.unlink(missing_ok=True)
