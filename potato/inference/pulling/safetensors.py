"""Tensors from a safetensors file, one at a time. The safetensors package has no bfloat16 without PyTorch."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[int, ...]
    dtype: str
    path: Path
    offset: int

    def read(self) -> NDArray[np.float32]:
        raw = np.fromfile(self.path, _STORED_AS[self.dtype], math.prod(self.shape), offset=self.offset)
        if self.dtype == "BF16":  # the upper half of a float32
            raw = np.left_shift(raw, 16, dtype=np.uint32).view(np.float32)
        return raw.astype(np.float32, copy=False).reshape(self.shape)


def tensors(path: Path) -> Iterator[Tensor]:
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        start = file.tell()
    header.pop("__metadata__", None)
    for name, entry in header.items():
        yield Tensor(name, tuple(entry["shape"]), entry["dtype"], path, start + entry["data_offsets"][0])
