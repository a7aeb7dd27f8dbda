"""Makes the checkout's .venv, for the Makefile. When nothing has changed it needs no network."""

import argparse
import hashlib
from pathlib import Path

from deploy import llama, packages
from deploy.board import find_board
from deploy.environment import Toolbox, user_cache
from deploy.steps import Steps, exit_after

CHECKOUT = Path(__file__).parent.parent
LOCK, PROJECT, VENV = CHECKOUT / "requirements.lock", CHECKOUT / "pyproject.toml", CHECKOUT / ".venv"


def prepare(tools: Toolbox, system_packages: tuple[str, ...]) -> None:
    packages.install_missing(tools.steps, system_packages)
    build = llama.Build.for_this_machine(LOCK, find_board())
    python, stamp = VENV / "bin/python", VENV / "made-from"
    made_from = hashlib.sha256(f"{CHECKOUT} {build} {LOCK.read_text()} {PROJECT.read_text()}".encode())
    if python.exists() and stamp.exists() and stamp.read_text() == made_from.hexdigest():
        return
    wheel = tools.llama_wheel(build)
    tools.steps.begin("Installing the pinned Python packages into .venv")
    if not python.exists():
        tools.create(VENV)
    tools.uv("pip", "install", "--compile-bytecode", "--python", python, "-r", LOCK, wheel, "-e", CHECKOUT)
    tools.add_gpio(VENV)
    tools.steps.write(stamp, made_from.hexdigest().encode())


def lock(tools: Toolbox) -> None:
    everywhere = ("--universal", "--python-version", "3.11", "--all-extras")
    tools.uv("pip", "compile", *everywhere, PROJECT.name, "-o", LOCK.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", choices=["run", "test", "lock"])
    goal = parser.parse_args().goal
    tools = Toolbox(Steps(), user_cache())
    if goal == "lock":
        lock(tools)
    else:
        prepare(tools, packages.TO_TEST if goal == "test" else packages.TO_RUN)


if __name__ == "__main__":
    exit_after(main)
