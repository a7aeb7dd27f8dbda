"""The [models] table."""

from typing import Literal

from pydantic import Field

from potato.core.config.section import Section


class ModelsConfig(Section):
    profile: Literal["standard", "small"] = Field(
        default="standard", description="standard for a Pi 5 or a Jetson, small for a Pi 4."
    )
    llm: str = Field(default="", description="The path of a GGUF file to use instead of the profile's model.")
    judge: str = Field(
        default="",
        description="A second model that only judges, such as whether an argument is evidence: standard, "
        "small, or the path of a GGUF file. It needs memory of its own.",
    )
    voice: str = Field(
        default="en_US-john-medium",
        description="The name of a Piper voice, or the path of its .onnx file.",
    )
    hearing: Literal["tiny", "base"] = Field(
        default="tiny", description="Which Whisper model. base makes fewer mistakes and takes twice as long."
    )
    threads: int = Field(
        default=0, ge=0, le=64, description="Threads for the language model. 0 is one a core, up to 8."
    )
    gpu_layers: int = Field(
        default=-1, ge=-1, le=999, description="Layers to put on the GPU, if the build has one. -1 is all."
    )
