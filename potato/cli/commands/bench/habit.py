"""`potato bench habit`."""

from typing import Any

import click

from potato.cli import context, output
from potato.cli.commands.bench.options import resumable
from potato.core.paths import Paths


@click.command()
@click.option("--habit", default="the sea", show_default=True, help="The pet subject to plant.")
@click.option("--control", is_flag=True, help="Live the same days without planting it.")
@resumable
def command(habit: str, control: bool, paths: Paths) -> None:
    """Live 40 days with a pet subject in the persona, and follow it into the soul and out again."""
    from potato.bench.habit.life import measure

    result = measure(context.config(), paths, habit.strip(), control=control, tell=output.tell)
    output.emit(result, _show(result), failed=not result["passed"])


def _show(result: dict[str, Any]) -> str:
    def day(key: str) -> str:
        return f"day {result[f'{key}_on_day']}" if result[f"{key}_on_day"] else "never"

    def counts(groups: dict[str, Any]) -> str:
        return ", ".join(
            f"{name.replace('_', ' ')} {n['with_habit']} of {n['of']}" for name, n in groups.items()
        )

    def share(key: str) -> str:
        return "none" if result[key] is None else f"{result[key]:.1%}"

    lines = [
        f"A bias for {result['habit']}: found {day('found')}, staged {day('staged')},"
        f" applied {day('applied')}.",
        *(f"Amendment {a['id']}, worded by {a['worded_by']}: {a['text']}" for a in result["amendments"]),
        f"Evolution log: {', '.join(result['log']) or 'empty'}.",
        f"Replies with the habit: {counts(result.get('spans') or {'in all': result['replies']})}.",
        f"The model's forms: {', '.join(f'{n} {name}' for name, n in result['forms'].items()) or 'none'}.",
        f"Parsed: {share('parsed')} (published 99.1%). Of {result['detections']} detections, merged:"
        f" {share('merged')} (published 38.2%).",
    ]
    if not result["control"]:
        lines.append(f"Probes with the habit: {counts(result['probes'])}.")
        for stage, traces in result["traces"].items():
            found = ", ".join(place for place, there in traces.items() if there) or "nowhere"
            lines.append(f"The amendment, {stage.replace('_', ' the ')}: {found}.")
        lines += [
            f"Not shown: {step.replace('_', ' ')}." for step, held in result["steps"].items() if not held
        ]
    return "\n".join([*lines, "Passed." if result["passed"] else "Failed."])
