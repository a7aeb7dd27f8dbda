"""A release is one version's whole environment, built beside the one in use."""

import hashlib
import os
import tempfile
from pathlib import Path

from deploy import llama, source
from deploy.board import Board
from deploy.environment import Toolbox
from deploy.layout import SYSTEM_PATH, Layout
from deploy.steps import Steps

# A library built for another processor, or missing one of the system's, fails here and not at the first word.
_LOAD_LIBRARIES = "import cv2, llama_cpp, onnxruntime, sounddevice; llama_cpp.llama_backend_init()"


def build(steps: Steps, layout: Layout, board: Board, other_caches: list[Path]) -> Path:
    """`other_caches` may hold a llama.cpp that `make run` has already compiled."""
    tools = Toolbox(steps, layout.cache)
    env = {
        "UV_CACHE_DIR": str(layout.cache / "uv"),
        # The service cannot write here, so without this every command would compile its imports anew.
        "UV_COMPILE_BYTECODE": "1",
        **os.environ,
        # A Python in somebody's home would be out of the service's reach.
        "PATH": SYSTEM_PATH,
        "UV_PYTHON_INSTALL_DIR": str(layout.program / "python"),
    }
    native = llama.Build.for_this_machine(source.LOCK, board)
    with tempfile.TemporaryDirectory() as scratch:
        steps.begin("Packing this version")
        wheel = source.wheel(tools, Path(scratch), env)
        content = wheel.read_bytes() if wheel.exists() else b""
        release = layout.releases / hashlib.sha256(content + repr(native).encode()).hexdigest()[:12]
        finished, python = release / "finished", release / "bin/python"
        if finished.exists():
            return release
        compiled = next(filter(None, map(native.cached, other_caches)), None) or tools.llama_wheel(native)
        steps.begin(f"Installing it and its pinned packages into {release}")
        steps.remove(release)
        tools.create(release, env)
        tools.uv(
            "pip", "install", "-q", "--python", python, "--constraint", source.LOCK, compiled, wheel, env=env
        )
    if layout.is_live:
        tools.add_gpio(release, env)
    steps.run(python, "-I", "-c", _LOAD_LIBRARIES)
    steps.run("sync", "--file-system", release)
    steps.write(finished, b"")
    return release


def remove_others(steps: Steps, layout: Layout, kept: Path | None) -> None:
    for release in sorted(layout.releases.glob("*")):
        if release != kept:
            steps.remove(release)
