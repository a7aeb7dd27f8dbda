"""Checking what people wrote against a model, with an error that names the key and the nearest valid one."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from potato.core.errors import BadInput

M = TypeVar("M", bound=BaseModel)
MAX_TOML_BYTES = 1_000_000


def read_toml(path: Path, max_bytes: int = MAX_TOML_BYTES) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
        if len(content) > max_bytes:
            raise BadInput(f"{path} is larger than {max_bytes / 1e6:g} MB.", "Is it the right file?")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None
    except ValueError as error:
        raise BadInput(f"{path} is not valid TOML: {error}.", "Mend that line.") from None
    except RecursionError:
        raise BadInput(f"{path} is nested too deeply.", "Is it the right file?") from None


def checked(model: type[M], data: object, where: str) -> M:
    """`where` starts the error: a file's name, or a step in it."""
    try:
        return model.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    place = error["loc"]
    key = ".".join(str(part + 1 if isinstance(part, int) else part) for part in place)
    if error["type"] == "extra_forbidden":
        raise BadInput(f"{where}: unknown key {key:.80}.", _nearest(model, place))
    if error["type"] == "missing":
        raise BadInput(f"{where}: {key} is missing.", "Add it.")
    reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if error["type"] == "model_type":
        reason = "it should be a table of keys"
    subject = f"{key} cannot be {error['input']!r:.60}: " if key else ""
    raise BadInput(f"{where}: {subject}{reason.rstrip('.')}.", "Correct it and try again.")


def _nearest(model: type[BaseModel], place: tuple[int | str, ...]) -> str:
    table = "".join(f"{part}." for part in place[:-1] if isinstance(part, str))
    keys, typed = _keys(model), str(place[-1]).lower()
    beside = [key.removeprefix(table) for key in keys if key.rpartition(".")[0] == table.rstrip(".")]
    if misplaced := [key for key in keys if key.rpartition(".")[2] == typed]:
        return f"Did you mean {get_close_matches(table + typed, misplaced, n=1, cutoff=0)[0]}?"
    if close := get_close_matches(typed, beside, n=1, cutoff=0):
        return f"Did you mean {table}{close[0]}?"
    return "Remove it."


def _keys(annotation: Any, table: str = "") -> list[str]:
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return [key for inner in get_args(annotation) for key in _keys(inner, table)]
    keys = []
    for name, field in annotation.model_fields.items():
        key = table + (field.alias or name)
        keys += [key, *_keys(field.annotation, key + ".")]
    return keys
