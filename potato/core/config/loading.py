"""Reading the config: the TOML file, then POTATO_SECTION__KEY variables over it."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from potato.core.config import Config
from potato.core.errors import BadInput
from potato.core.validation import checked, read_toml


def load_config(path: Path, env: Mapping[str, str] = os.environ) -> Config:
    data = read_toml(path) if path.exists() else {}
    config = checked(Config, data, str(path))
    for variable, text in sorted(env.items()):
        if variable.startswith("POTATO_") and "__" in variable:
            *tables, key = variable.removeprefix("POTATO_").lower().split("__")
            table = data
            for name in tables:
                table = table.setdefault(name, {})
                if not isinstance(table, dict):
                    raise BadInput(f"{variable}: {name} has no keys of its own.", "Unset the variable.")
            table[key] = _value(variable, text)
            config = checked(Config, data, variable)
    return config


def _value(variable: str, text: str) -> Any:
    """Lists and tables are written as in TOML. The models convert everything else from text."""
    if not text.startswith(("[", "{")):
        return text
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        raise BadInput(f"{variable} is not a TOML list.", 'Write it as ["one", "two"].') from None
