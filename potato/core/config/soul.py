"""The [soul] table."""

from pydantic import Field

from potato.core.config.section import Section


class SoulConfig(Section):
    ask_first: bool = Field(
        default=False, description="Hold every amendment for the owner's yes, even one that the guard passes."
    )
