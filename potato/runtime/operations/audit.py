"""`potato audit`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from potato.audit import claims, layout, report
from potato.audit import ratings as stored
from potato.core.errors import BadInput
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot


def _failed(result: Result) -> bool:
    return bool(result["flagged"]) or any(claim["misplaced_belief"] for claim in result["claims"])


@operation(show=layout.text, reads=True, failed=_failed)
async def run(
    robot: Robot,
    *,
    replay: Annotated[bool, Field(description="Also run the logged writes again under other rules.")] = False,
) -> Result:
    """Check what Potato says of itself against its ledger, and flag a mechanism that has no effect."""
    return await robot.audit.auditing.report(replay=replay)


def _show_ratings(result: Result) -> str:
    return "\n".join(
        f"{each['rating'] or '-'}  {each['key']:<10} {each['text']}" for each in result["questions"]
    )


@operation(show=_show_ratings, reads=True)
async def ratings(robot: Robot) -> Result:
    """List the seven claims that can be rated, each with its latest rating."""
    return {"questions": await robot.store.read(lambda db: report.questions(db, robot.config.persona.name))}


@operation(show=_show_ratings)
async def rate(
    robot: Robot,
    ratings: list[Annotated[int, Field(strict=True)]],
    *,
    claim: Annotated[
        str | None, Field(description="Rate only this one, named as `audit ratings` does.")
    ] = None,
) -> Result:
    """Say how far you agree with seven claims about Potato, from 1 (not at all) to 5 (fully)."""
    name = robot.config.persona.name
    keys = list(claims.questions(name))
    if claim is not None and claim.lower() not in keys:
        raise BadInput(f"There is no claim {claim!r:.40} to rate.", f"They are: {', '.join(keys)}.")
    keys = keys if claim is None else [claim.lower()]
    if wrong := [each for each in ratings if not stored.LOWEST <= each <= stored.HIGHEST]:
        raise BadInput(f"A rating is from 1 to 5, not {wrong[0]!s:.20}.", "Nothing was saved.")
    if len(ratings) != len(keys):
        hint = f"Give one for each of: {', '.join(keys)}. --claim NAME rates one alone."
        raise BadInput(f"That takes {len(keys)} rating{'s' * (len(keys) > 1)}, not {len(ratings)}.", hint)
    await robot.store.write(lambda tx: stored.add(tx, dict(zip(keys, ratings, strict=True))))
    return {"questions": await robot.store.read(lambda db: report.questions(db, name))}
