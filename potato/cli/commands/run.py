"""`potato run`."""

import asyncio
from dataclasses import replace
from pathlib import Path

import click

from potato.cli import context, output

DEMO = "demo"


@click.command("run")
@click.option(
    "--rig",
    "file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Play this scenario in real time, in place of the hardware. Potato will remember it.",
)
@click.option(
    "--audio-out",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Write speech to WAV files here, in place of the speaker.",
)
def command(file: Path | None, audio_out: Path | None) -> None:
    """Be the robot, with whatever hardware is found. Lines that you type are you talking.

    It ends on Ctrl-C, SIGTERM or the end of piped input. With no hardware it plays a demo as the separate
    identity `demo`, unless it is a service or --agent names another identity. With an emulated body, or
    where http.enabled is set, it prints the address of its web page.
    """
    from hw.board import RealBoard
    from potato.core.clock import SystemClock
    from potato.rig import real_time, scenario
    from potato.runtime.parts.devices import finds_robot_hardware
    from potato.runtime.robot import Robot
    from potato.runtime.serving.notify import Notifier
    from potato.runtime.serving.service import serve

    config, paths, board = context.config(), context.paths(), RealBoard()
    context.log_at(config.log.level)
    may_be_demo = not Notifier().is_service and (not context.agent() or paths.agent == DEMO)
    if file is None and may_be_demo and not finds_robot_hardware(config, board):
        file, paths = scenario.SHIPPED / "demo.toml", replace(paths, agent=DEMO)
        # In quiet hours the dark is welcome, and the demo would show nothing when its lights go out.
        config = config.but(time={"quiet_until": config.time.quiet_from})
        output.tell(
            "No robot hardware was found, so this is a demo on emulated chips.\n"
            f"It lives as the separate identity {DEMO!r}: try `potato status --agent {DEMO}` meanwhile."
        )
    if file is None:
        robot = Robot(config, paths, SystemClock(), board, audio_out=audio_out, sound_card=True)
        status = asyncio.run(serve(robot, output.tell))
    else:
        status = asyncio.run(real_time.perform(scenario.load(file), config, paths, audio_out, output.tell))
    output.emit(status, "")
