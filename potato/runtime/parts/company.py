"""Who is talking."""

from potato.runtime.part import Part


class Company(Part):
    speaker = ""
