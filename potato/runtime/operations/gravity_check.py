"""`potato gravity-check`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING

from potato.character.gravity import check, identity, realignment
from potato.conversation import words
from potato.core.errors import PotatoError
from potato.memory.memories import checked
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.parts.gravity import Checked
    from potato.runtime.robot import Robot


def _show(result: Result) -> str:
    rate = result["realignment_success_rate"]
    lines = [
        result["realignment_prompt"] or ("In character." if result["checked"] else "No replies to check yet.")
    ]
    if result["realigned_text"]:
        how = "In its own voice" if result["realigned_by"] == "model" else "With the drift taken out"
        lines += ["", f"{how}: {result['realigned_text']}"]
    counts = f"Checks: {result['drift_checks_passed']} passed, {result['drift_checks_failed']} failed."
    return "\n".join([*lines, "", counts + ("" if rate is None else f" {rate:.0%} of realignments held.")])


@operation(show=_show)
async def run(robot: Robot, *, text: str | None = None, auto_realign: bool = False) -> Result:
    """Check --text, or else the latest replies, for drift. --auto-realign also rewrites what drifted."""
    persona, gravity = robot.config.persona, robot.gravity
    found = await gravity.check(None if text is None else checked(text))
    rewrite, by = await _realigned(robot, found) if auto_realign and found.issues else (None, None)
    return {
        "drift_detected": bool(found.issues),
        "issues": [str(issue) for issue in found.issues],
        "realignment_prompt": realignment.prompt(persona, found.issues) if found.issues else None,
        "checked": len(found.replies),
        "realigned_text": rewrite,
        "realigned_by": by,
        **gravity.tally.counters(),
        "identity": {
            "immutable": identity.immutable(robot.paths.agent, persona),
            "mutable": {
                "conversation": asdict(gravity.conversations.latest),
                "realigning": gravity.tally.clean is not None,
            },
        },
    }


async def _realigned(robot: Robot, found: Checked) -> tuple[str | None, str | None]:
    """The last reply that drifted, and whether the model or only code reworded it."""
    persona = robot.config.persona
    drifted = [
        each.text
        for each in found.replies
        if check.issues([check.Spoken(each.text)], persona.taboo, found.servile)
    ]
    if not drifted:
        return None, None  # all that drifted was stopped unspoken
    gist = realignment.trimmed(drifted[-1], persona)
    servile = await robot.gravity.servile(gist)
    gist = " ".join(each for each in words.sentences(gist) if each not in servile)
    if robot.llm and 0 < len(gist.split()) <= realignment.REWRITTEN_WORDS:
        try:
            voiced = await realignment.rewritten(await robot.models.llm(), gist, persona)
            if voiced and not await robot.gravity.servile(voiced):
                return voiced, "model"
            robot.store.count("gravity", "rewrite unfit")
        except PotatoError:
            robot.store.count("gravity", "no model")
    return realignment.unhedged(gist) or realignment.NOTHING_LEFT, "code"
