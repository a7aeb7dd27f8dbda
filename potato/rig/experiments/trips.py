"""The frightening trips that the ratchet and therapy experiments share. A life begins at 09:00."""

from potato.core.feelings import Threat
from potato.memory.trauma import Fear
from potato.rig.player import Rig

DAYS_APART = 3


async def trip(rig: Rig) -> None:
    """Half an hour at speed, 5 km from home, in daylight. The owner has never been seen. Takes two hours."""
    await rig.wait("1h")
    await rig.do(metres_from_home=5000, speed=25)
    await rig.wait("30m")
    await rig.do(metres_from_home=0, speed=0)
    await rig.wait("30m")


async def fear_of_travel(rig: Rig) -> Fear:
    """All zeros where the trips left no memory."""
    fears = await rig.robot.fears.every()
    return next((fear for fear in fears if fear.threat is Threat.TRAVEL), Fear(0, Threat.TRAVEL, 0.0))
