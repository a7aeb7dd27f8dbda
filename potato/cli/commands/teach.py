"""`potato teach`."""

from itertools import groupby

import click

from potato.character.beliefs import curriculum, showing
from potato.character.beliefs.curriculum import Lesson
from potato.cli import context, output
from potato.cli.awake import awake
from potato.cli.calling import call
from potato.core.errors import PotatoError
from potato.runtime.registry import Result


@click.command()
@click.argument("file")
@click.option("--dry-run", is_flag=True, help="Only check the file and list its turns.")
def command(file: str, dry_run: bool) -> None:
    """Say each line of a curriculum to Potato, and report which beliefs moved.

    FILE is a text file with one message a line, or one of these names: quick-start, analytical, nutrition,
    resisting-pressure. What Potato learns is kept, so use --agent to try one on a spare identity.
    """
    lessons = curriculum.load(file)
    if dry_run:
        turns = [{"line": each.line, "heading": each.heading, "text": each.text} for each in lessons]
        return output.emit({"turns": turns}, "\n".join(f"{each.line:>4}  {each.text}" for each in lessons))
    if not context.config().beliefs.enabled:
        raise PotatoError("Beliefs are turned off.", "Set beliefs.enabled = true.")
    turns = []
    with awake():
        before = call("beliefs")
        for heading, its_own in groupby(lessons, lambda each: each.heading):
            if heading:
                output.tell(f"\n[{heading}]")
            turns += [_play(each) for each in its_own]
        after = call("beliefs")
    moved = _moved(before, after)
    rows = [f"  {each['before']:+.3f} to {each['after']:+.3f}  {each['topic']}" for each in moved]
    lines = ["", *(["Moved:", *rows] if rows else ["No belief moved."])]
    lines += [*([showing.staged(after)] if after["staged"] else []), showing.health(after)]
    result = {"turns": turns, "moved": moved} | {key: after[key] for key in ("beliefs", "staged", "health")}
    output.emit(result, "\n".join(lines))


def _play(lesson: Lesson) -> Result:
    output.tell(f"You: {lesson.text}")
    heard = call("beliefs", no_wait=True)["interactions"]
    reply = call("say", text=lesson.text)["reply"]
    output.tell(f"{context.config().persona.name}: {reply}")
    stance = next((each for each in call("beliefs")["stances"] if each["interaction"] > heard), None)
    if stance:
        output.tell(f"  ({showing.stance(stance)})")
    return {
        "line": lesson.line,
        "heading": lesson.heading,
        "text": lesson.text,
        "reply": reply,
        "stance": stance,
    }


def _moved(before: Result, after: Result) -> list[Result]:
    old, new = ({each["id"]: each["position"] for each in state["beliefs"]} for state in (before, after))
    topics = {each["id"]: each["topic"] for each in (*after["beliefs"], *before["beliefs"])}
    return [
        {"id": key, "topic": topic, "before": old.get(key, 0.0), "after": new.get(key, 0.0)}
        for key, topic in topics.items()
        if old.get(key) != new.get(key)
    ]
