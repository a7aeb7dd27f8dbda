"""The [http] and [log] tables."""

from typing import Literal

from pydantic import Field

from potato.core.config.section import Section


class HttpConfig(Section):
    enabled: bool = Field(
        default=False,
        description="Serve the web page and the API on TCP, behind the token. While this is unset, "
        "an emulated body that is run from a terminal serves them on loopback.",
    )
    host: str = Field(default="127.0.0.1", description="Where to listen. 0.0.0.0 is the whole home network.")
    port: int = Field(default=8765, ge=1, le=65535, description="The TCP port.")
    names: tuple[str, ...] = Field(
        default=(), description="Host names to answer to, besides localhost and the robot's own."
    )


class LogConfig(Section):
    level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", description="How much to log."
    )
    conversation: bool = Field(default=False, description="Put what is said in the service's log.")
