"""`potato experiment`."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from potato.cli import context, output
from potato.core.errors import BadInput, PotatoError

_plot_option = click.option(
    "--plot",
    metavar="PNG",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the series in this file.",
)


@click.group("experiment")
def command() -> None:
    """Test a prediction on a temporary Potato, in virtual time. A prediction that fails still exits 0."""


@command.command()
@_plot_option
@click.option("--seeds", type=click.IntRange(1, 100), default=10, show_default=True, help="Pairs of nights.")
def nightmare(plot: Path | None, seeds: int) -> None:
    """A frightening day and a calm one, each followed by a dream from the real model. Takes minutes."""
    _conduct("nightmare", plot, seeds=seeds, tell=output.tell)


@command.command()
@_plot_option
def ratchet(plot: Path | None) -> None:
    """Five frightening trips, three days apart, and the recovery after each."""
    _conduct("ratchet", plot)


@command.command()
@_plot_option
def therapy(plot: Path | None) -> None:
    """A trauma, and then thirty calm days."""
    _conduct("therapy", plot)


def _conduct(name: str, plot: Path | None, **options: Any) -> None:
    if plot and not find_spec("matplotlib"):
        raise PotatoError("Plots need matplotlib.", "Install it with `uv pip install matplotlib`.")
    if plot and not plot.parent.is_dir():
        raise BadInput(f"There is no folder {plot.parent}.", "Check the path.")
    experiment = import_module(f"potato.rig.experiments.{name}")
    result = {
        "prediction": experiment.PREDICTION,
        **experiment.run(context.config(), context.paths(), **options),
    }
    if plot:
        _draw(experiment.draw, result, plot)
    verdict = "It held." if result["prediction_held"] else "It did NOT hold."
    lines = [*_table(result["series"]), "", f"Prediction: {result['prediction']}"]
    output.emit(result, "\n".join([*lines, f"{verdict} {result['finding']}"]))


def _table(series: list[dict[str, Any]]) -> list[str]:
    keys = [key for key in series[0] if key not in ("dream", "curve")]
    rows = [
        [f"{row[key]:.4f}" if isinstance(row[key], float) else str(row[key]) for key in keys]
        for row in series
    ]
    return ["".join(f"{cell:>13}" for cell in row) for row in [keys, *rows]]


def _draw(draw: Callable[..., None], result: dict[str, Any], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    draw(result, axes)
    axes.legend(frameon=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, format="png", dpi=100)
