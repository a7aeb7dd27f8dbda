"""Plays steps to a living robot, on whichever clock it has."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from potato.core.config.persona import PersonaConfig
from potato.core.errors import BadInput, PotatoError
from potato.core.validation import checked
from potato.rig import durations, expectations
from potato.rig.expectations import Expectation
from potato.rig.scenario import Cue, Scenario
from potato.rig.stage import Stage
from potato.rig.steps import Step
from potato.runtime import registry
from potato.runtime.robot import Robot


class Steppable(Protocol):
    def step_wall(self, seconds: float) -> None: ...


class Restart(Protocol):
    async def __call__(self, off_s: float | None, persona: PersonaConfig | None) -> Robot:
        """With `off_s`, the power fails without warning, and stays off for that long."""


class Rig:
    """`robot` is whichever is alive now: after a restart it may be another."""

    def __init__(self, robot: Robot, stage: Stage, clock: Steppable, restart: Restart) -> None:
        self.robot, self.stage = robot, stage
        self.expectations: list[Expectation] = []
        self.on_note: Callable[[str], object] = lambda note: None
        self.on_expectation: Callable[[Expectation], object] = lambda expectation: None
        self.on_failed_turn: Callable[[PotatoError], object] | None = None  # None ends the scenario
        self.after_words: Callable[[], Awaitable[object]] | None = None
        self._clock, self._restart = clock, restart
        self._began_at = robot.clock.monotonic()

    @property
    def elapsed_s(self) -> float:
        return self.robot.clock.monotonic() - self._began_at

    async def do(self, **keys: Any) -> None:
        """One step, now, with the keys of a scenario file."""
        await self._perform(Cue(self.elapsed_s, "The step", checked(Step, {"at": 0, **keys}, "The step")))

    async def wait(self, duration: str | float) -> None:
        await asyncio.sleep(durations.parse(duration))

    async def play(self, scenario: Scenario, from_s: float = 0.0, to_s: float = math.inf) -> None:
        """Play the steps from `from_s`, which is now, until just before `to_s`."""
        await self._check_keys(scenario)
        self.stage.recordings = scenario.recordings
        self._began_at = self.robot.clock.monotonic() - from_s
        for cue in scenario.cues:
            if from_s <= cue.at_s < to_s:
                await self._reach(cue.at_s)
                await self._perform(cue)
        await self._reach(min(scenario.until_s, to_s))

    async def status(self) -> dict[str, Any]:
        """As `potato status`, with `fears` as `potato fears` has them."""
        fears = (await registry.perform(self.robot, "fears"))["fears"]
        status = self.robot.status() | {"traumas": sum(fear["trauma"] for fear in fears), "fears": fears}
        if direct := self.stage.direct:
            status["devices"] = [{"name": name, "state": state} for name, state in direct.states().items()]
        return status

    def verdict(self) -> dict[str, Any]:
        passed = all(expectation.passed for expectation in self.expectations)
        return {"passed": passed, "expectations": [asdict(each) for each in self.expectations]}

    async def _reach(self, at_s: float) -> None:
        # After a slow reply or restart the rest is put back, so that steps keep their spacing.
        if (early_s := at_s - self.elapsed_s) < 0:
            self._began_at -= early_s
        else:
            await asyncio.sleep(early_s)

    async def _perform(self, cue: Cue) -> None:
        step = cue.step
        if step.note:
            self.on_note(step.note)
        if step.clock_step:
            self._clock.step_wall(step.clock_step)
            self.robot.timing.notice_step()
        if step.restart or step.persona or step.power_cut is not None:
            self.robot = await self._restart(step.power_cut, step.persona)
            await self.stage.admit(self.robot)
        self.stage.change(step)
        try:
            if step.say:
                await self.robot.talk.turn(step.say, source="typed")
            if step.wav:
                await self._hear(step.wav)
            if step.aloud:
                await self._say_aloud(step.aloud)
        except PotatoError as error:
            if self.on_failed_turn is None:
                raise type(error)(f"{cue.where}: {error}", error.hint) from None
            self.on_failed_turn(error)
        if self.after_words and (step.say or step.wav or step.aloud):
            await self.after_words()
        if step.expect:
            self._look(cue, await self.status())

    async def _hear(self, wav: Path) -> None:
        if not self.robot.llm:
            self.on_note(f"{wav.name} is skipped, since hearing needs llm = true.")
        await self.robot.ears.hear(wav)

    async def _say_aloud(self, text: str) -> None:
        """Piper plays the person too."""
        with TemporaryDirectory() as folder:
            wav = Path(folder, "speech.wav")
            if self.robot.llm:
                await registry.perform(self.robot, "speak", {"text": text, "out": wav})
            await self._hear(wav)

    def _look(self, cue: Cue, status: dict[str, Any]) -> None:
        for key, expected in cue.step.expect.items():
            actual = status.get(key)
            passed = expectations.holds(key, expected, actual)
            self.expectations.append(Expectation(durations.spell(cue.at_s), key, expected, actual, passed))
            self.on_expectation(self.expectations[-1])

    async def _check_keys(self, scenario: Scenario) -> None:
        """Only a living robot knows the keys of its status."""
        status = await self.status()
        known = ["mood", *(key for key, value in status.items() if isinstance(value, int | float | None))]
        for cue in scenario.cues:
            for key in cue.step.expect.keys() - known:
                nearest = get_close_matches(key.lower(), known, n=1, cutoff=0)[0]
                raise BadInput(f"{cue.where}: cannot expect {key:.40}.", f"Did you mean {nearest}?")
