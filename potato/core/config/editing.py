"""Changing the config file, and keeping its comments and everything else in it."""

import os
from collections.abc import Mapping
from pathlib import Path

import tomlkit

from potato.core.config import Config
from potato.core.validation import checked


def with_settings(path: Path, settings: Mapping[str, object]) -> str:
    """The file's text with these dotted keys set. Raises BadInput where that is not a valid config."""
    document = tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else "")
    for dotted, value in settings.items():
        table, key = dotted.split(".")
        document.setdefault(table, tomlkit.table())[key] = value
    checked(Config, document.unwrap(), "setup")
    return tomlkit.dumps(document)


def write_config(path: Path, text: str) -> None:
    """A power cut or a full disk leaves the old file or the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
