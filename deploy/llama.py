"""llama-cpp-python, compiled once for this very processor and kept."""

import hashlib
import os
import platform
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from deploy.board import Board, memory_bytes
from deploy.steps import SetupError, Steps, say

# Without OpenMP, ggml's own threads are used, and no libgomp is shared with Whisper's copy.
CPU_FLAGS = "-DGGML_NATIVE=ON -DLLAVA_BUILD=OFF -DGGML_OPENMP=OFF"
NVCC = Path("/usr/local/cuda/bin/nvcc")
BYTES_PER_COMPILER = 1.5e9


@dataclass(frozen=True)
class Build:
    version: str
    flags: str
    processor: str

    @classmethod
    def for_this_machine(cls, lock: Path, board: Board) -> "Build":
        (version,) = re.findall(r"^llama-cpp-python==(\S+)", lock.read_text(), re.MULTILINE)
        cpuinfo = Path("/proc/cpuinfo")
        return cls(version, flags_for(board), processor(cpuinfo.read_text() if cpuinfo.exists() else ""))

    def folder(self, cache: Path) -> Path:
        key = hashlib.sha256(f"{self.flags}\n{self.processor}".encode()).hexdigest()[:12]
        return cache / "wheels" / f"llama-{self.version}-{key}"

    def cached(self, cache: Path) -> Path | None:
        return next(self.folder(cache).glob("*.whl"), None)


def flags_for(board: Board, nvcc: Path = NVCC) -> str:
    if board is not Board.JETSON:
        return CPU_FLAGS
    if not nvcc.exists():
        say(f"There is no {nvcc}, so the model will run on the CPU. For the GPU: apt install nvidia-jetpack")
        return CPU_FLAGS
    return f"{CPU_FLAGS} -DGGML_CUDA=ON -DCMAKE_CUDA_COMPILER={nvcc}"


def processor(cpuinfo: str) -> str:
    """What a native build depends on: one made on a Pi 5 crashes on a Pi 4, and SD cards get moved."""
    traits = re.findall(r"^(?:flags|Features|CPU part)\s*:(.*)", cpuinfo, re.MULTILINE)
    return " ".join([platform.machine(), *platform.libc_ver(), *sorted(set(" ".join(traits).split()))])


def compile_wheel(steps: Steps, build: Build, python: Path, cache: Path) -> Path:
    steps.begin(f"Compiling llama.cpp for this processor, once. It takes ten minutes or more ({build.flags})")
    folder = build.folder(cache)
    if steps.dry_run:
        return folder / "llama_cpp_python.whl"
    folder.parent.mkdir(parents=True, exist_ok=True)
    log = folder.with_name(f"{folder.name}.log")
    jobs = max(1, min(os.cpu_count() or 1, int(memory_bytes() / BYTES_PER_COMPILER)))
    # Built aside and then moved, so that an interrupted build is never taken for a wheel.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, log.open("w") as record:
        pip = [str(python), "-m", "pip", "wheel", "--verbose", "--no-deps", "--no-cache-dir"]
        with subprocess.Popen(
            [*pip, "--no-binary=llama-cpp-python", "-w", scratch, f"llama-cpp-python=={build.version}"],
            env={**os.environ, "CMAKE_ARGS": build.flags, "CMAKE_BUILD_PARALLEL_LEVEL": str(jobs)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as compiler:
            for line in compiler.stdout or ():
                record.write(line)
                _show_progress(line)
        if compiler.returncode:
            raise SetupError(f"llama.cpp did not compile. The cause is at the end of {log}")
        (wheel,) = Path(scratch).glob("*.whl")
        folder.mkdir(exist_ok=True)
        os.sync()
        return wheel.replace(folder / wheel.name)


def _show_progress(line: str) -> None:
    if count := re.match(r"\s*(\[ *\d+(/\d+|%)\])", line):
        print(f"    {count[1]}", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr, flush=True)
