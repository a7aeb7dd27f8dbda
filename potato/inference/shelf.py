"""The models folder. Each model has a folder there, with a receipt that says what its files should be."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from potato.core.config.models import ModelsConfig
from potato.core.errors import PotatoError
from potato.inference.catalogue import Model, Role, chosen, own_file

_RECEIPT = "receipt.json"


class ModelMissing(PotatoError):
    """It has not been pulled."""


class ModelDamaged(PotatoError):
    """It is there, and cannot be used."""


@dataclass(frozen=True)
class Stocked:
    """One line of `potato models list`."""

    role: Role
    name: str
    state: str  # ready, missing or damaged
    optional: bool
    path: str = ""
    bytes: int = 0
    problem: str = ""
    hint: str = ""


def locate(role: Role, config: ModelsConfig, folder: Path) -> Path:
    """The file to open for a role. Companions, such as a voice's .json, lie beside it."""
    if own := own_file(role, config):
        path = Path(own).expanduser()
        if not path.is_file():
            raise ModelMissing(
                f"models.{role} names {path}, which is not a file.", "Correct it in the config."
            )
        return path
    model = chosen(role, config)
    check(model, folder)
    return folder / model.name / model.filenames[0]


def find(role: Role, config: ModelsConfig, folder: Path) -> Path | None:
    """As `locate`, for a model that Potato can do without."""
    try:
        return locate(role, config, folder)
    except ModelMissing:
        return None


def name_of(role: Role, config: ModelsConfig) -> str:
    own = own_file(role, config)
    return Path(own).name if own else chosen(role, config).name


def stock(role: Role, config: ModelsConfig, folder: Path) -> Stocked:
    name = name_of(role, config)
    optional = not own_file(role, config) and chosen(role, config).optional
    try:
        path = locate(role, config, folder)
    except (ModelMissing, ModelDamaged) as error:
        state = "missing" if isinstance(error, ModelMissing) else "damaged"
        return Stocked(role, name, state, optional, problem=str(error), hint=error.hint)
    return Stocked(role, name, "ready", optional, str(path), path.stat().st_size)


def check(model: Model, folder: Path) -> None:
    """Raise unless every file is there, at its full size."""
    home = folder / model.name
    receipt = _read_receipt(home)
    again = "Run `potato models pull --verify`." if model.optional else "Run `potato models pull`."
    for filename in model.filenames:
        path, noted = home / filename, receipt.get(filename)
        if noted is None or not path.is_file():
            raise ModelMissing(f"The {model.role} model {model.name} is missing from {folder}.", again)
        if (size := path.stat().st_size) != noted["bytes"]:
            how = "truncated" if size < noted["bytes"] else "damaged"
            raise ModelDamaged(f"{path} is {how}: it has {size:,} bytes, not {noted['bytes']:,}.", again)


def verify(model: Model, folder: Path, *, always: bool) -> None:
    """As `check`, with checksums. A gigabyte is slow to read from an SD card, so unless `always`, they are
    compared only for files written since the last time."""
    check(model, folder)
    home = folder / model.name
    receipt, verified_ns = _read_receipt(home), (home / _RECEIPT).stat().st_mtime_ns
    suspects = [name for name in model.filenames if always or (home / name).stat().st_mtime_ns > verified_ns]
    for name in suspects:
        if _sha256(home / name) != receipt[name]["sha256"]:
            raise ModelDamaged(f"{home / name} is damaged: its checksum has changed.")
    if suspects:
        with suppress(OSError):  # the folder may be another user's
            (home / _RECEIPT).touch()


def shelve(model: Model, folder: Path, files: list[Path]) -> None:
    """Move finished files into place. The receipt comes last, so a power cut leaves the model missing."""
    home = folder / model.name
    home.mkdir(parents=True, exist_ok=True)
    (home / _RECEIPT).unlink(missing_ok=True)
    receipt = {}
    for filename, file in zip(model.filenames, files, strict=True):
        receipt[filename] = {"bytes": file.stat().st_size, "sha256": _sha256(file)}
        with file.open("rb") as written:
            os.fsync(written.fileno())
        file.replace(home / filename)
    with (home / _RECEIPT).open("w") as out:
        json.dump(receipt, out, indent=1)
        out.flush()
        os.fsync(out.fileno())


def _read_receipt(home: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((home / _RECEIPT).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
