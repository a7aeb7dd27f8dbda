"""What the web page's controls do to the emulated world. Potato learns of it through its senses alone."""

from typing import Any

from potato.body.formulas import darkness_term
from potato.body.place import Spot, distance_m
from potato.core.errors import BadInput
from potato.rig.stage import Stage
from potato.rig.steps import Step
from potato.runtime.robot import Robot

ACTIONS = {
    "drop": Step(at=0, drop=0.45),
    "pick-up": Step(at=0, handling="carried"),
    "darken": Step(at=0, lux=0),
    "lighten": Step(at=0, lux=300),
    "drive-away": Step(at=0, metres_from_home=5000, speed=25),
    "come-home": Step(at=0, metres_from_home=0, speed=0),
}


class WorldControls:
    """The first use of one ends the scenario's script, whose next step might otherwise undo it."""

    def __init__(self, robot: Robot, stage: Stage) -> None:
        self.scripted = True
        self.note = ""  # the script's latest
        self._robot, self._stage = robot, stage

    def state(self) -> dict[str, Any]:
        world, home = self._stage.world, self._robot.feeling.home
        away_m = distance_m(home, Spot(world.lat, world.lon)) if home else 0.0
        return {
            "dark": darkness_term(world.lux) > 0,
            "away": away_m > self._robot.config.body.home_radius_m,
            "scripted": self.scripted,
            "note": self.note if self.scripted else "",
        }

    async def do(self, action: str) -> None:
        if action not in ACTIONS:
            raise BadInput(f"There is no control {action!r:.40}.", f"There are: {', '.join(ACTIONS)}.")
        self.scripted = False
        if self._robot.feeling.home is None:  # a reset forgets the pretend one
            await self._stage.admit(self._robot)
        self._stage.change(ACTIONS[action])
