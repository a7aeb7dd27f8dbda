"""Which model fills each role, and where it comes from."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Literal

from potato.core.config.models import ModelsConfig
from potato.core.errors import BadInput


class Role(StrEnum):
    LLM = "llm"
    EMBEDDER = "embedder"
    VOICE = "voice"
    HEARING = "hearing"
    FACE_DETECTOR = "face_detector"
    FACE_RECOGNISER = "face_recogniser"


@dataclass(frozen=True)
class Recipe:
    """How to make a model from its authors' safetensors, where the ready file cannot be had."""

    family: Literal["smollm", "whisper"]
    repo: str
    quantization: str


@dataclass(frozen=True)
class Model:
    name: str
    role: Role
    repo: str
    files: tuple[str, ...]  # in the repository; the first is the one to open
    recipe: Recipe | None = None
    optional: bool = False

    @property
    def filenames(self) -> tuple[str, ...]:
        return tuple(PurePosixPath(file).name for file in self.files)


LLMS = {
    # Q4_0 is the format that llama.cpp repacks for ARM's dot product; the authors publish only Q4_K_M.
    "standard": Model(
        "smollm2-1.7b-q4_0",
        Role.LLM,
        "bartowski/SmolLM2-1.7B-Instruct-GGUF",
        ("SmolLM2-1.7B-Instruct-Q4_0.gguf",),
        Recipe("smollm", "HuggingFaceTB/SmolLM2-1.7B-Instruct", "Q4_0"),
    ),
    "small": Model(
        "smollm2-360m-q8_0",
        Role.LLM,
        "HuggingFaceTB/SmolLM2-360M-Instruct-GGUF",
        ("smollm2-360m-instruct-q8_0.gguf",),
        Recipe("smollm", "HuggingFaceTB/SmolLM2-360M-Instruct", "Q8_0"),
    ),
}
EMBEDDER = Model(
    "all-minilm-l6-v2",
    Role.EMBEDDER,
    "Xenova/all-MiniLM-L6-v2",
    ("onnx/model_quantized.onnx", "tokenizer.json"),
)
_FACE_DETECTOR = Model(
    "yunet",
    Role.FACE_DETECTOR,
    "opencv/face_detection_yunet",
    ("face_detection_yunet_2023mar.onnx",),
    optional=True,
)
_FACE_RECOGNISER = Model(
    "sface",
    Role.FACE_RECOGNISER,
    "opencv/face_recognition_sface",
    ("face_recognition_sface_2021dec.onnx",),
    optional=True,
)


def own_file(role: Role, config: ModelsConfig) -> str:
    """The path that the owner has put in place of the catalogue's model, or nothing."""
    if role is Role.VOICE and config.voice.endswith(".onnx"):
        return config.voice
    return config.llm if role is Role.LLM else ""


def chosen(role: Role, config: ModelsConfig) -> Model:
    match role:
        case Role.LLM:
            return LLMS[config.profile]
        case Role.EMBEDDER:
            return EMBEDDER
        case Role.VOICE:
            return _piper(config.voice)
        case Role.HEARING:
            return _whisper(config.hearing)
        case Role.FACE_DETECTOR:
            return _FACE_DETECTOR
        case Role.FACE_RECOGNISER:
            return _FACE_RECOGNISER


def _whisper(size: str) -> Model:
    recipe = Recipe("whisper", f"openai/whisper-{size}", "Q8_0")  # a fifth quicker than 16 bits
    files = (f"ggml-{size}-q8_0.bin",)
    return Model(f"whisper-{size}-q8_0", Role.HEARING, "ggerganov/whisper.cpp", files, recipe)


def _piper(name: str) -> Model:
    parts = re.fullmatch(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)", name)
    if not parts:
        raise BadInput(
            f"models.voice is {name!r}, which is not a Piper voice.",
            "Give a name such as en_GB-cori-high, or the path of an .onnx file.",
        )
    locale, language, speaker, quality = parts.groups()
    file = f"{language}/{locale}/{speaker}/{quality}/{name}.onnx"
    return Model(name, Role.VOICE, "rhasspy/piper-voices", (file, f"{file}.json"))
