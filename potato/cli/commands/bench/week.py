"""`potato bench week`."""

import click

from potato.cli import context, output


@click.command()
@click.option(
    "--no-model", is_flag=True, help="Leave out the language model and its questions. It takes seconds."
)
def command(no_model: bool) -> None:
    """Live a scripted week in a temporary store, and judge every time that Potato speaks first."""
    from potato.bench.week import measure
    from potato.inference.catalogue import Role
    from potato.rig.simulation import require_models

    config, paths = context.config(), context.paths()
    require_models(config, paths, *(() if no_model else (Role.LLM, Role.VOICE, Role.EMBEDDER)))
    result = measure(config, paths, llm=not no_model, tell=output.tell)
    days = ", ".join(f"{day} {count}" for day, count in result["by_day"].items())
    lines = [
        "",
        f"Approaches a day: {result['approaches_a_day']:g} ({days})",
        f"True callbacks: {result['true_callbacks']}",
    ]
    lines += [f"Spoke {name}: {count}" for name, count in result["faults"].items()]
    output.emit(result, "\n".join(lines), failed=not result["passed"])
