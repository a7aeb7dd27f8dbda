"""`potato rig`."""

from __future__ import annotations

import asyncio
import signal
import sys
from contextlib import AbstractAsyncContextManager, closing, nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from potato.cli import context, output

if TYPE_CHECKING:
    from potato.rig.link import Link
    from potato.rig.player import Rig
    from potato.runtime.part import Check


@click.group("rig")
def command() -> None:
    """Play, record and check scenarios and hardware."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--home",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep Potato's store in this folder, in place of a temporary one.",
)
@click.option(
    "--junit",
    metavar="XML",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Also write the expectations as JUnit XML.",
)
@click.option("--resume", is_flag=True, help="Keep each whole day in --home, and go on from the last one.")
def run(file: Path, home: Path | None, junit: Path | None, resume: bool) -> None:
    """Play a scenario in virtual time, and exit 1 if an expectation is missed or an invariant broken.

    FILE is a scenario, or the name of a shipped one, such as dropped, frightening-trips or ordinary-year.
    """
    from potato.rig import scenario
    from potato.rig.expectations import Expectation
    from potato.rig.junit import report
    from potato.rig.scenario_run import resume_scenario, run_scenario
    from potato.rig.simulation import temporary_home

    if resume and not home:
        raise click.UsageError("--resume needs --home, the folder to go on in.")
    loaded, config, paths = scenario.load(file), context.config(), context.paths()
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
    with nullcontext(replace(paths, home=home.absolute())) if home else temporary_home(paths) as paths:
        if resume:
            result = resume_scenario(loaded, config, paths, _narrate, output.tell)
        else:
            result = run_scenario(loaded, config, paths, _narrate)
    if junit:
        junit.write_bytes(report(loaded.name, [Expectation(**each) for each in result["expectations"]]))
    output.emit(result, _summary(result), failed=not result["passed"])


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default="recording.toml")
@click.option("--for", "length", metavar="DURATION", default="1h", help="Stop after this long. At most 1h.")
def record(file: Path, length: str) -> None:
    """Write what the robot senses as a scenario, until Ctrl-C, and check that it replays alike.

    It holds no picture, word or coordinate. The service may be running or stopped.
    """
    from potato.core.clock import SystemClock
    from potato.core.timekeeper import Timekeeper
    from potato.rig import durations, recorded_file, recorder, scenario
    from potato.rig.scenario_run import run_scenario
    from potato.rig.simulation import temporary_home

    try:
        seconds = durations.parse(length)
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="--for") from None
    if not 0 < seconds <= recorder.MAX_S:
        raise click.BadParameter("it should be above 0s and at most 1h.", param_hint="--for")
    recorded_file.reserve(file)
    config, stop = context.config(), asyncio.Event()

    async def listen() -> recorder.Recording:
        for ending in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(ending, stop.set)
        async with _linked(rehearsing=False) as link:
            output.tell("Recording. Ctrl-C ends it.")
            return await recorder.record(link, seconds, stop)

    recording = asyncio.run(listen())
    began = recording.wall_s and Timekeeper(SystemClock(), config.time).local(recording.wall_s)
    recorded_file.save(recording, file, began or scenario.START)
    with temporary_home(context.paths()) as paths:
        result = run_scenario(scenario.load(file), config, paths)
    replay = (
        "It replays to the same feelings."
        if result["passed"]
        else f"It replays to other feelings, since a replay has no past: `potato rig run {file}` shows where."
    )
    output.emit(
        result | {"file": str(file.absolute()), "seconds": recording.seconds},
        f"Wrote {durations.spell(round(recording.seconds))} to {file.absolute()}. {replay}",
    )


@command.command()
def check() -> None:
    """Try each part of a real robot with your help, and exit 1 if one is wrong.

    Nothing that happens meanwhile leaves a fear memory. The service may be running or stopped.
    """
    from potato.rig.check import walk_through

    async def walk() -> list[Check]:
        async with _linked(rehearsing=True) as link:
            return await walk_through(link, _AtTheTerminal())

    checks = asyncio.run(walk())
    wrong = [each.name for each in checks if each.state == "fail"]
    output.emit(
        {"passed": not wrong, "checks": [asdict(each) for each in checks]},
        f"FAILED: {', '.join(wrong)}." if wrong else "Passed: every part that was tried works.",
        failed=bool(wrong),
    )


class _AtTheTerminal:
    def do(self, request: str) -> None:
        output.tell(f"-> {request}")

    async def confirm(self, question: str) -> bool | None:
        from potato.core.clock import SystemClock
        from potato.core.workers import Worker

        if not sys.stdin.isatty():
            return None
        with closing(Worker("keyboard", SystemClock())) as keyboard:
            return await keyboard.run(click.confirm, f"-> {question}", default=None, err=True)

    def hear(self, check: Check) -> None:
        fix = f"\n      {check.fix}" if check.fix and check.state != "ok" else ""
        output.tell(f"{check.state:<5} {check.name}: {check.detail}{fix}")


def _linked(*, rehearsing: bool) -> AbstractAsyncContextManager[Link]:
    from hw.board import RealBoard
    from potato.core.clock import SystemClock
    from potato.rig.link import linked

    return linked(context.config(), context.paths(), SystemClock(), RealBoard(), rehearsing=rehearsing)


def _narrate(rig: Rig) -> None:
    from potato.core.events import Addressed, Announced, Replied
    from potato.rig.durations import spell
    from potato.runtime.turn.listening import Transcribed

    def show(text: object) -> None:
        if text:
            output.tell(f"{spell(round(rig.elapsed_s, 1)):>11}  {text}")

    name, watchers = rig.robot.config.persona.name, rig.robot.watchers
    rig.on_note = lambda note: show(f"* {note}")
    rig.on_expectation = show
    watchers.on(Transcribed, lambda event: show(event.text and f"(in the room: {event.text})"))
    watchers.on(Addressed, lambda event: show(f"You: {event.text}"))
    watchers.on(Replied, lambda event: show(event.reply and f"{name}: {event.reply}"))
    watchers.on(Announced, lambda event: show(f"{name}: {event.text}"))


def _summary(result: dict[str, Any]) -> str:
    final, expectations = result["final"], result["expectations"]
    fears = [
        f"{fear['threat']} {fear['weight']:.2f}" + (f" (trauma, floor {fear['floor']:.3f})" * fear["trauma"])
        for fear in final["fears"]
    ]
    broken = [
        f"BROKEN: {each['name']} ({', '.join(each['broken_by'][:5])}).\n"
        for each in result["invariants"]
        if not each["held"]
    ]
    return "".join(broken) + (
        f"It ends {final['mood']}. Fear memories: {', '.join(fears) or 'none'}.\n"
        f"{'Passed' if result['passed'] else 'FAILED'}: {result['name']}, with "
        f"{sum(each['passed'] for each in expectations)} of {len(expectations)} expectations met."
    )
