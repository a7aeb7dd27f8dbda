"""`potato speak`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.core.errors import BadInput
from potato.core.protocols import MAX_MESSAGE_CHARS
from potato.runtime.registry import OutFile, Result, Words, operation
from potato.voice import cleaner

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _show(result: Result) -> str:
    lines = result["utterances"] or ["Nothing is left to say once the markup is gone."]
    if result["muted"]:
        return "\n".join([*lines, "Not spoken, as Potato is muted: `potato mute off`."])
    return "\n".join([*lines, f"Saved in {result['file']}"] if result["file"] else lines)


@operation(show=_show)
async def run(
    robot: Robot,
    text: Words,
    *,
    out: Annotated[OutFile | None, Field(description="Write this WAV file instead of playing.")] = None,
    dry_run: Annotated[bool, Field(description="Only show what would be said.")] = False,
) -> Result:
    """Clean TEXT as a reply would be cleaned, and speak it."""
    if not text.strip():
        raise BadInput("There is nothing to say.", 'Give some words, as in `potato speak "Hello"`.')
    if len(text) > MAX_MESSAGE_CHARS:
        raise BadInput(f"The text has {len(text):,} characters.", f"Keep it to {MAX_MESSAGE_CHARS:,}.")
    names = [robot.config.persona.name, robot.config.persona.owner]
    utterances = cleaner.sentences(text, names)
    result: Result = {"utterances": utterances, "file": None, "muted": False}
    if dry_run or not (utterances or out):
        return result
    if not utterances:
        raise BadInput(
            "Nothing is left to say once the markup is gone, so no file was written.", "Add some words."
        )
    if out and not out.parent.is_dir():
        raise BadInput(f"There is no folder {out.parent}.", "Make it, or choose another path.")
    speech = robot.mouth.begin(into=out)
    for piece in cleaner.pieces(text, names):
        speech.add(piece)
    await speech.finish()
    if speech.problem:
        raise speech.problem
    saved = str(speech.file) if speech.file and not out else None
    return result | {"file": saved, "muted": robot.mouth.loudness.muted and not out}
