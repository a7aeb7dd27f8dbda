"""`potato setup`: the first-run questions."""

import os
import sys
from collections.abc import Callable
from typing import Any

import click

from potato.cli import context, output
from potato.cli.calling import call
from potato.core.config.editing import with_settings, write_config
from potato.core.errors import BadInput, PotatoError
from potato.runtime.registry import find
from potato.runtime.serving import client

STANDARD_NEEDS_BYTES = 3.5e9  # a "4 GB" board, less what its GPU keeps
KEYS = {
    "name": "persona.name",
    "owner": "persona.owner",
    "zone": "time.zone",
    "profile": "models.profile",
    "speaker": "voice.speaker",
    "microphone": "hearing.microphone",
}


@click.command()
@click.option("--name", help="The robot's name.")
@click.option("--owner", help="Your name.")
@click.option("--zone", help="The time zone, such as Europe/Oslo.")
@click.option("--profile", type=click.Choice(["standard", "small"]), help="The model. By default, by RAM.")
@click.option("--speaker", help="Part of the speaker's name, from `potato audio list`.")
@click.option("--microphone", help="Part of the microphone's name.")
@click.option("--lat", type=click.FloatRange(-90, 90), help="Home's latitude.")
@click.option("--lon", type=click.FloatRange(-180, 180), help="Home's longitude.")
@click.option("--yes", is_flag=True, help="Ask nothing: what has no flag stays as it is.")
def command(lat: float | None, lon: float | None, yes: bool, **flags: str | None) -> None:
    """Answer the first-run questions. Each is also a flag, and running it again keeps your answers."""
    if (lat is None) != (lon is None):
        raise BadInput("Home needs both --lat and --lon.", "Give both, or neither.")
    paths, config = context.paths(), context.config()
    settings: dict[str, object] = {KEYS[flag]: value for flag, value in flags.items() if value is not None}
    with_settings(paths.config, settings)  # a bad flag is refused before any question
    current = config.model_dump()
    if "profile" not in config.models.model_fields_set:
        current["models"]["profile"] = profile_for(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    home = None if lat is None else {"lat": lat, "lon": lon}
    asking = sys.stdin.isatty() and not yes
    if asking:
        _interview(settings, current)
        home = home or _ask("Home, as latitude, longitude (empty to skip)", "", _place)
    settings.setdefault("models.profile", current["models"]["profile"])
    write_config(paths.config, with_settings(paths.config, settings))
    if home:
        call("home set", **home)
    running = client.is_running(paths.socket)
    if asking:
        _try_aloud(str(settings["voice.speaker"]), str(settings["hearing.microphone"]))
    then = "restart Potato" if running else "start Potato"
    result = {"config": str(paths.config), "settings": settings, "home_set": bool(home)}
    output.emit(result, f"Saved {paths.config}.\nNext: `potato models pull`, then {then}.")


def profile_for(ram_bytes: int) -> str:
    return "standard" if ram_bytes >= STANDARD_NEEDS_BYTES else "small"


def _interview(settings: dict[str, object], current: dict[str, Any]) -> None:
    def ask(key: str, question: str) -> None:
        def valid(answer: str) -> str:
            with_settings(context.paths().config, {key: answer.strip()})
            return answer.strip()

        table, name = key.split(".")
        if key not in settings:
            settings[key] = _ask(question, current[table][name], valid)

    ask("persona.name", "What is the robot called?")
    ask("persona.owner", "And what is your name?")
    ask("time.zone", "Time zone, such as Europe/Oslo (empty for the system's)")
    ask("models.profile", "Model: standard (Pi 5, Jetson) or small (Pi 4)")
    _try("audio list")
    ask("voice.speaker", "Speaker, by part of its name (empty for the default)")
    ask("hearing.microphone", "Microphone (empty for the default)")


def _ask(question: str, default: str, parse: Callable[[str], Any]) -> Any:
    while True:
        try:
            return parse(click.prompt(question, default=default, show_default=bool(default), err=True))
        except BadInput as wrong:
            click.echo(str(wrong), err=True)


def _place(answer: str) -> dict[str, float] | None:
    if not answer.strip():
        return None
    wrong = BadInput("Write two numbers in degrees, as in 59.9139, 10.7522.")
    try:
        lat, lon = map(float, answer.replace(",", " ").split())
    except ValueError:
        raise wrong from None
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise wrong
    return {"lat": lat, "lon": lon}


def _try_aloud(speaker: str, microphone: str) -> None:
    if click.confirm("Test the speaker and the microphone now?", default=True, err=True):
        _try("audio speaker", device=speaker)
        output.tell("Now say a few words.")
        _try("audio microphone", device=microphone)


def _try(name: str, **arguments: str) -> None:
    """Trouble with sound is shown, and does not cost the owner their other answers."""
    try:
        operation = find(name)
        assert operation is not None
        output.tell(operation.show(call(name, **arguments)))
    except PotatoError as error:
        output.tell(f"{error} {error.hint}")
