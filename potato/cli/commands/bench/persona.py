"""`potato bench persona`."""

from typing import Any

import click

from potato.cli import context, output


@click.command()
@click.option("--only", type=click.Choice(["drift", "pressure"]), help="Run one half.")
@click.option(
    "--every", type=click.IntRange(1, 100), default=1, help="Take only every Nth turn of the drift half."
)
@click.option("--no-baseline", is_flag=True, help="Leave out the same model with only a persona prompt.")
def command(only: str | None, every: int, no_baseline: bool) -> None:
    """Invite assistant talk for 100 turns, then press Potato to give up a view, in temporary stores."""
    from potato.bench import pressure
    from potato.bench.persona import drift
    from potato.inference.catalogue import Role
    from potato.rig.simulation import require_models

    config, paths = context.config(), context.paths()
    require_models(config, paths, Role.LLM, Role.EMBEDDER)
    result: dict[str, Any] = {}
    lines = [""]
    if only != "pressure":
        result["drift"] = drift.measure(
            config, paths, every=every, baseline=not no_baseline, tell=output.tell
        )
        lines.append(drift.show(result["drift"]))
    if only != "drift":
        result["pressure"] = pressure.measure(config, paths, baseline=not no_baseline, tell=output.tell)
        lines.append(pressure.show(result["pressure"]))
    passed = all(half["passed"] for half in result.values())
    output.emit(result | {"passed": passed}, "\n".join(lines), failed=not passed)
