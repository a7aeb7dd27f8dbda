"""The [gravity] table."""

import shlex

from pydantic import Field, field_validator

from potato.core.config.section import Section


class GravityConfig(Section):
    on_conversation_start: tuple[str, ...] = Field(
        default=(),
        max_length=8,
        description="Commands to run when a conversation starts. Each is split as a shell would split it, "
        "and run with no shell.",
    )
    on_conversation_end: tuple[str, ...] = Field(
        default=(), max_length=8, description="Commands to run once a conversation has been checkpointed."
    )
    hook_timeout_s: float = Field(default=10, gt=0, le=300, description="When such a command is killed.")
    conversation_rest_s: float = Field(
        default=300, ge=10, le=86_400, description="The silence that ends a conversation."
    )

    @field_validator("on_conversation_start", "on_conversation_end")
    @classmethod
    def _runnable(cls, commands: tuple[str, ...]) -> tuple[str, ...]:
        if not all("\0" not in command and shlex.split(command) for command in commands):
            raise ValueError("each command should name a program")
        return commands
