"""Who is in view: SFace embeddings matched against those of enrolled people."""

import math
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from hw import faces
from hw.faces import Face

Embedding = bytes  # a unit vector of float32
Gallery = Sequence[tuple[str, Embedding]]

SAME_PERSON_COSINE = 0.363  # the threshold that SFace's authors publish
MAX_FACES = 4
# Looking is most of what the senses cost, and a person counts as present for minutes after being seen.
BUSY_LOOK_S, STILL_LOOK_S = 1.9, 10.0
_CHANGED_LEVELS = 12  # of 255, in any cell of a thumbnail: above sensor noise


class SFace:
    def __init__(self, model: Path) -> None:
        try:
            self._net = cv2.FaceRecognizerSF.create(str(model), "")
        except cv2.error as error:
            raise faces.unloadable(model) from error

    def embed(self, frame: MatLike, face: Face) -> Embedding:
        vector = self._net.feature(self._net.alignCrop(frame, face)).ravel()
        return bytes((vector / np.linalg.norm(vector)).astype(np.float32))


def cosine(a: Embedding, b: Embedding) -> float:
    return float(np.frombuffer(a, np.float32) @ np.frombuffer(b, np.float32))


def match(embedding: Embedding, gallery: Gallery) -> str | None:
    likeness, name = max(((cosine(embedding, known), name) for name, known in gallery), default=(0.0, ""))
    return name if likeness >= SAME_PERSON_COSINE else None


def all_one_person(views: Sequence[Embedding]) -> bool:
    return all(cosine(a, b) >= SAME_PERSON_COSINE for a, b in combinations(views, 2))


class Watcher:
    """Not for two threads at once. SFace aligns faces by YuNet's landmarks, so it needs both models."""

    def __init__(self, detector_model: Path | None, recogniser_model: Path | None) -> None:
        self._detector = faces.detector(detector_model)
        self._recogniser = SFace(recogniser_model) if detector_model and recogniser_model else None
        self._looked_at = -math.inf
        self._scene: MatLike = np.zeros((24, 32), np.uint8)
        self._seen: tuple[str | None, ...] = ()
        self._gallery: Gallery = ()

    @property
    def can_recognise(self) -> bool:
        return self._recogniser is not None

    def embeddings(self, frame: MatLike) -> list[Embedding]:
        assert self._recogniser
        return [self._recogniser.embed(frame, face) for face in self._largest(frame)]

    def look(self, frame: MatLike, now: float, gallery: Gallery) -> tuple[tuple[str | None, ...], bool]:
        recognising = bool(self._recogniser and gallery)
        scene = cv2.cvtColor(cv2.resize(frame, (32, 24), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY)
        changed = cv2.norm(scene, self._scene, cv2.NORM_INF) > _CHANGED_LEVELS
        # One poor view must not stand for long enough to make a stranger of a friend.
        busy = changed or (recognising and None in self._seen)
        if now - self._looked_at >= (BUSY_LOOK_S if busy else STILL_LOOK_S) or gallery is not self._gallery:
            self._looked_at, self._scene, self._gallery = now, scene, gallery
            if recognising:
                self._seen = tuple(match(embedding, gallery) for embedding in self.embeddings(frame))
            else:
                self._seen = (None,) * len(self._largest(frame))
        return self._seen, recognising

    def _largest(self, frame: MatLike) -> list[Face]:
        return sorted(self._detector.find(frame), key=lambda face: -float(face[2]))[:MAX_FACES]
