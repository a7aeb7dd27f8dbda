"""The checks behind `potato doctor`."""

from __future__ import annotations

import asyncio
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from potato.core.errors import explained
from potato.runtime.part import Check, Part
from potato.runtime.registry import Result, operation

if TYPE_CHECKING:
    from potato.runtime.robot import Robot

PATIENCE_S = 120.0
LITTLE_DISK_BYTES = 500e6


def show(result: Result) -> str:
    lines = []
    for check in result["checks"]:
        lines.append(f"{check['state']:<5} {check['name']}: {check['detail']}")
        if check["fix"] and check["state"] != "ok":
            lines.append(f"      {check['fix']}")
    return "\n".join(lines)


def summed_up(checks: Sequence[Check]) -> Result:
    return {"healthy": all(check.state != "fail" for check in checks), "checks": [asdict(c) for c in checks]}


@operation(show=show, reads=True)
async def run(robot: Robot) -> Result:
    """Check every part, and name the likely cause and the fix for what is wrong."""
    checks = _own_checks(robot)
    for part in robot.parts():
        checks += await _checks_of(part)
    told = {check.detail for check in checks} | {c.name for c in checks if c.state != "ok"}
    for fault in robot.faults.active.values():
        if not told & {fault.problem, fault.part}:
            checks.append(Check(fault.part, "warn", fault.problem, fault.hint))
    return summed_up(checks)


def _own_checks(robot: Robot) -> list[Check]:
    free_bytes = shutil.disk_usage(robot.paths.state).free
    return [
        Check("service", "ok", "It is running.")
        if robot.live
        else Check("service", "warn", "It is not running.", "Use `potato run` or `systemctl start potato`."),
        Check("config", "ok", "It is valid." if robot.paths.config.exists() else "The defaults are in use."),
        Check(
            "free space",
            "ok" if free_bytes > LITTLE_DISK_BYTES else "warn",
            f"{free_bytes / 1e9:.1f} GB is free.",
            "Free some space, or move the backups to a USB stick.",
        ),
    ]


async def _checks_of(part: Part) -> Sequence[Check]:
    name = type(part).__name__.lower()
    try:
        return await asyncio.wait_for(part.checks(), PATIENCE_S)
    except TimeoutError:
        return [Check(name, "fail", "It did not answer.", "Check its wiring, and restart Potato.")]
    except Exception as error:  # the other parts still get their turn
        known = explained(error)
        return [Check(name, "fail", str(known), known.hint)]
