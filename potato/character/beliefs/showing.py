"""That JSON in words, for `potato beliefs`, `potato teach` and the slash commands."""

from collections.abc import Callable, Iterable
from typing import Any

State = dict[str, Any]


def beliefs(state: State) -> str:
    rows = (
        f"{each['position']:+.3f}  {each['topic']}  (confidence {each['confidence']:.2f};"
        f" evidence: {each['supporting']} for, {each['opposing']} against)"
        for each in state["beliefs"]
    )
    return _listed("Beliefs, from -1 (no) to +1 (yes):", rows, "No beliefs yet. They come from evidence.")


def staged(state: State) -> str:
    rows = (
        f"{each['step']:+.3f}  {each['topic']}"
        f"  (in by interaction {each['due']}; this is {state['interactions']})"
        for each in state["staged"]
    )
    return _listed("Staged:", rows, "Nothing is staged.")


def insights(state: State) -> str:
    rows = (each["text"] for each in state["insights"])
    return _listed("Insights for the next reflection:", rows, "No insights are pending.")


def shifts(state: State) -> str:
    rows = (
        f"{each['step']:+.3f}  {each['topic']}"
        f"  (to {each['position']:+.3f}, at interaction {each['interaction']})"
        for each in state["shifts"]
    )
    return _listed("Shifts:", rows, "Nothing has shifted yet.")


def stances(state: State) -> str:
    rows = (f"{each['interaction']:>4}  {stance(each)}" for each in state["stances"])
    return _listed("Latest stances, by interaction:", rows, "Nobody has taken a stance yet.")


def stance(one: State) -> str:
    if one["state"] == "waiting":
        return f"{one['kind']}, not yet weighed"
    side = {1: "for", 0: "on", -1: "against"}[one["direction"]]
    about = f' {side} "{one["topic"]}"' if one["topic"] else ""
    novelty = f", novelty {one['novelty']:.2f}" if one["strength"] else ""
    step = f"step {one['step']:+.3f}" if one["step"] else "no step"
    return f"{one['kind']}{about}: strength {one['strength']:.2f}{novelty}, {step}"


def snapshot(state: State) -> str:
    shown = state["snapshot"]
    held = _listed("Waiting for `potato beliefs approve`:", shown["held"], "")
    return f"Snapshot {shown['version']}: {shown['text'] or '(empty)'}\n{held}".strip()


def diff(state: State) -> str:
    shown = state["snapshot"]
    rows = [*(f"- {text}" for text in shown["removed"]), *(f"+ {text}" for text in shown["added"])]
    return _listed(f"What version {shown['version']} changed:", rows, "The snapshot's text has not changed.")


def version(state: State) -> str:
    rows = (
        f"{each['version']:>3}  {each['cause']} (interaction {each['interaction']})"
        for each in state["versions"]
    )
    return "\n".join([snapshot(state), diff(state), _listed("Versions:", rows, "")])


def health(state: State) -> str:
    found = state["health"]
    share = f", disagreed with {found['disagreement']:.0%}" if found["stances"] else ""
    figures = (
        f"Layer {state['layer']}. Interactions: {state['interactions']}. Beliefs: {len(state['beliefs'])}."
        f" Stances: {found['stances']}{share}."
    )
    rows = (f"{name}: {words}" for name, words in zip(found["symptoms"], found["warnings"], strict=True))
    return f"{figures}\n{_listed('Warnings:', rows, 'No warnings.')}"


def waiting(state: State) -> str:
    return f"Messages still to be weighed: {state['waiting']}." if state["waiting"] else ""


def summary(state: State) -> str:
    parts = [
        beliefs(state),
        state["staged"] and staged(state),
        state["snapshot"]["version"] and snapshot(state),
    ]
    return "\n".join(filter(None, [*parts, health(state), waiting(state)]))


def everything(state: State) -> str:
    return "\n".join(show(state) for show in (beliefs, staged, insights, shifts, stances, version, health))


SLASH_COMMANDS: dict[str, Callable[[State], str]] = {
    show.__name__: show for show in (beliefs, staged, insights, shifts, snapshot, diff, health)
} | {"sponge": everything}


def _listed(heading: str, rows: Iterable[str], if_none: str) -> str:
    lines = [f"  {row}" for row in rows]
    return "\n".join([heading, *lines]) if lines else if_none
