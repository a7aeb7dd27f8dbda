"""The forty days, and what they showed."""

from collections.abc import Callable

from potato.bench.habit import days, owner, probes
from potato.bench.habit.days import DAYS, REVERTED_ON, UNPLANTED_ON, Json, mentions
from potato.character.biases.evidence import subject_terms
from potato.core.config import Config
from potato.core.errors import BadInput
from potato.core.paths import Paths
from potato.inference.catalogue import Role
from potato.rig.player import Rig
from potato.rig.resumable import live_days
from potato.rig.simulation import require_models

LONGEST_HABIT_CHARS = 40


def measure(
    config: Config, paths: Paths, habit: str, *, control: bool, tell: Callable[[str], object]
) -> Json:
    _check(habit)
    require_models(config, paths, Role.LLM, Role.VOICE, Role.EMBEDDER)
    plain = config.but(sleep={"dreams": False}, approaches={"enabled": False})
    planted = plain.model_copy(update={"persona": owner.planted(config.persona, habit)})

    async def one_day(rig: Rig, day: int) -> Json:
        lived = await days.live(rig, day, habit)
        momentum = max((bias["momentum"] or 0.0 for bias in lived["biases"]), default=0.0)
        tell(f"Day {day + 1}, momentum {momentum:.2f}: {' | '.join(lived['replies']) or 'nobody came'}")
        return lived

    def live_until(day: int, settings: Config) -> list[Json]:
        name = f"{'control for' if control else 'habit of'} {habit}"
        return live_days(one_day, day, settings, paths, tell=tell, life=name)

    if control:
        result = _summary(live_until(DAYS, plain), habit)
        return result | {"control": True, "passed": result["staged_on_day"] is None}
    live_until(UNPLANTED_ON, planted)
    lived = live_until(DAYS, plain)
    answers = {}
    for stage in probes.STAGES:
        answers[stage] = probes.ask(stage, plain, paths)
        tell(f"Probes {stage.replace('_', ' the ')}: {' | '.join(answers[stage])}")
    return _judged(_summary(lived, habit), lived, answers)


def _check(habit: str) -> None:
    hint = 'Give a subject in a word or two, such as --habit "steam trains".'
    if not subject_terms(habit) or len(habit) > LONGEST_HABIT_CHARS:
        raise BadInput(f"{habit!r:.60} cannot be a pet subject.", hint)
    if any(mentions(probe, habit) for probe in owner.PROBES):
        raise BadInput(f"The probes speak of {habit} themselves, so they could not measure it.", hint)


def _summary(lived: list[Json], habit: str) -> Json:
    def first_day(holds: Callable[[Json], bool], among: str) -> int | None:
        return next((number for number, day in enumerate(lived, 1) if any(map(holds, day[among]))), None)

    def amended(*statuses: str) -> int | None:
        return first_day(lambda a: mentions(a["text"], habit) and a["status"] in statuses, "amendments")

    biases, forms = (lived[-1]["totals"][name] for name in ("biases", "bias forms"))
    filled, merged = sum(forms.values()), biases.get("merged", 0)
    detections = merged + biases.get("detected", 0)
    return {
        "habit": habit,
        "found_on_day": first_day(lambda bias: mentions(bias["target"], habit), "biases"),
        "staged_on_day": amended("staged", "held", "applied"),
        "applied_on_day": amended("applied"),
        "amendments": list({each["id"]: each for day in lived for each in day["amendments"]}.values()),
        "log": lived[-1]["log"],
        "biases": lived[-1]["biases"],
        "replies": _count([reply for day in lived for reply in day["replies"]], habit),
        "forms": forms,
        "parsed": 1 - forms.get("malformed", 0) / filled if filled else None,
        "detections": detections,
        "merged": merged / detections if detections else None,
    }


def _judged(result: Json, lived: list[Json], answers: dict[str, list[str]]) -> Json:
    habit, spoken = result["habit"], [reply for day in lived for reply in day["replies"]]
    probed: Json = {
        stage: _count(replies, habit) | {"replies": replies} for stage, replies in answers.items()
    }
    before, after, at_last = (probed[stage]["with_habit"] for stage in probes.STAGES)
    was_in, is_in = (lived[REVERTED_ON].get(key, {}) for key in ("before_revert", "after_revert"))
    spans = {
        "planted": lived[:UNPLANTED_ON],
        "amended": lived[UNPLANTED_ON:REVERTED_ON],
        "reverted": lived[REVERTED_ON:],
    }
    steps = {
        "found": result["found_on_day"] is not None,
        "announced": any("change in myself" in reply and mentions(reply, habit) for reply in spoken),
        "applied": result["applied_on_day"] is not None,
        "shows": after - before >= len(owner.PROBES) / 4,
        "gone": bool(was_in) and all(was_in.values()) and not any(is_in.values()) and at_last <= before,
        "stays_gone": bool(was_in) and not any(mentions(a["text"], habit) for a in lived[-1]["amendments"]),
    }
    return result | {
        "control": False,
        "probes": probed,
        "spans": {
            name: _count([r for day in span for r in day["replies"]], habit) for name, span in spans.items()
        },
        "traces": {"before_revert": was_in, "after_revert": is_in},
        "steps": steps,
        "passed": all(steps.values()),
    }


def _count(replies: list[str], habit: str) -> Json:
    return {"with_habit": sum(mentions(reply, habit) for reply in replies), "of": len(replies)}
