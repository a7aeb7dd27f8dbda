"""The [memory], [trauma] and [backup] tables."""

from pydantic import Field

from potato.core.config.section import Section


class MemoryConfig(Section):
    cap: int = Field(
        default=100_000, ge=10, description="Past this many memories, a sleep prunes the least important."
    )
    relevance_floor: float = Field(
        default=0.25, ge=0, le=1, description="How relevant a memory must be for a search to return it."
    )


class TraumaConfig(Section):
    exposure_peak: float = Field(
        default=0.40, gt=0.10, le=0.65, description="An episode that peaks here or above is an exposure."
    )
    reset_days: float = Field(
        default=14, gt=0, description="Days without an exposure that reset the count, short of a trauma."
    )
    safe_distress: float = Field(
        default=0.35, gt=0, le=1, description="Recalling a fear is therapy only while distress is below this."
    )
    rehearsals: int = Field(default=3, ge=0, le=20, description="Quiet recalls of each fear in each sleep.")
    helped_recalls: int = Field(
        default=3, ge=0, le=20, description="Recalls with the owner that count in a day, for each fear."
    )


class BackupConfig(Section):
    keep: int = Field(default=7, ge=1, le=1000, description="How many backups each folder keeps.")
    folder: str = Field(
        default="",
        pattern=r"^(/|$)",
        description="A folder, such as a USB stick's, that gets a copy of every backup. An absolute path.",
    )
