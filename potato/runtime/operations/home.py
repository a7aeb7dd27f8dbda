"""Where home is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import BadInput, PotatoError
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

_BY_HAND = "give --lat and --lon in degrees, as a map shows them."


@operation(show=lambda result: f"Home is now {result['lat']:.5f}, {result['lon']:.5f}.")
async def set_(
    robot: Robot,
    *,
    lat: Annotated[
        float | None, Field(description="Degrees north; south is negative.", ge=-90, le=90)
    ] = None,
    lon: Annotated[
        float | None, Field(description="Degrees east; west is negative.", ge=-180, le=180)
    ] = None,
) -> Result:
    """Make home the place where the GPS is now, or the place given."""
    if lat is None and lon is None:
        if (here := robot.feeling.here) is None:
            if robot.live:
                raise PotatoError("There is no GPS fix.", f"Wait for one by a window, or {_BY_HAND}")
            raise PotatoError("Potato is not running, so it has no GPS fix.", f"Start it, or {_BY_HAND}")
        lat, lon = here.lat, here.lon
    elif lat is None or lon is None:
        raise BadInput("A place needs both --lat and --lon.", "Give both, or neither to use the GPS.")
    await robot.feeling.set_home(lat, lon)
    return {"lat": lat, "lon": lon}
