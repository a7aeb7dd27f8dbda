"""A scenario played in real time beside the service, so that an owner can talk to Potato meanwhile."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import Any

from potato.core.clock import SystemClock
from potato.core.config import Config
from potato.core.config.persona import PersonaConfig
from potato.core.paths import Paths
from potato.rig.controls import WorldControls
from potato.rig.player import Rig
from potato.rig.scenario import Cue, Scenario
from potato.rig.stage import Stage
from potato.runtime.robot import Robot
from potato.runtime.serving.console import Show
from potato.runtime.serving.service import serve


class SteppedClock(SystemClock):
    """The machine's clock, which a `clock_step` moves for this process alone."""

    _stepped_s = 0.0

    def step_wall(self, seconds: float) -> None:
        self._stepped_s += seconds

    def wall(self) -> float:
        return super().wall() + self._stepped_s


class _TakenOver(Exception):
    pass


class _YieldingRig(Rig):
    """It gives way between steps, so that no reply or restart is cut short."""

    controls: WorldControls

    async def _perform(self, cue: Cue) -> None:
        if not self.controls.scripted:
            raise _TakenOver
        await super()._perform(cue)


async def perform(
    scenario: Scenario, config: Config, paths: Paths, audio_out: Path | None, show: Show
) -> dict[str, Any]:
    """Returns the last status, with the verdict on the expectations that were reached.

    The date is today's and the models are loaded, whatever the scenario's `start` and `llm` say.
    A power cut or a new persona is only a restart.
    """
    clock = SteppedClock()
    stage = Stage(clock, scenario.level, scenario.home)
    robot = Robot(config, paths, clock, stage.board, audio_out=audio_out, sound_card=True)

    async def restart(off_s: float | None, persona: PersonaConfig | None) -> Robot:
        while robot.talk.busy:  # noqa: ASYNC110 - a line that the owner typed is answered first
            await asyncio.sleep(0.1)
        async with robot.reloading():  # the socket and the terminal stay open
            return robot

    def tell(note: str) -> None:
        controls.note = note
        show(f"* {note}")

    rig = _YieldingRig(robot, stage, clock, restart)
    rig.controls = controls = WorldControls(robot, stage)
    rig.on_note = tell
    rig.on_expectation = lambda expectation: show(f"[{expectation.at}] {expectation}")
    rig.on_failed_turn = lambda error: show(f"{error} {error.hint}")

    async def play(robot: Robot) -> None:
        await stage.admit(robot)
        try:
            await rig.play(replace(scenario, until_s=scenario.over_s))  # the robot lives on by itself
        except _TakenOver:
            show("* The page's controls were used, so the rest of the script is left out.")
        controls.scripted = False

    try:
        return await serve(robot, show, play, controls) | rig.verdict()
    finally:
        stage.close()
