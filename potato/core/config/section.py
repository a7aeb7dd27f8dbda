"""The base of every table in a config or scenario file."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # Building validators is put off until first use, to keep quick commands quick.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)
