import asyncio
from dataclasses import replace

import numpy as np
import pytest

from potato.core.clock import SystemClock
from potato.core.errors import BadInput
from potato.core.paths import Paths
from potato.core.virtual_time import VirtualClock
from potato.inference.catalogue import LLMS
from potato.inference.judging import fitting, reading
from potato.inference.judging import task as tasks
from potato.inference.judging.probe import Probe
from potato.runtime.part import Part
from potato.runtime.parts.ears import Ears
from potato.runtime.parts.mouth import Mouth
from potato.runtime.parts.talk import Talk
from potato.runtime.robot import Robot
from tests.inference.test_real_models import opened
from tests.support import START, config, live, operate, potato_json

SCARY = "I slipped off the roof and something with claws was waiting in the dark below."
COSY = "We had toast by the fire and the cat fell asleep on my feet."


@pytest.mark.parametrize("name", tasks.names())
def test_a_task_has_enough_distinct_texts_and_a_current_calibration_for_each_catalogue_model(name):
    task = tasks.load(name)
    texts = [item.text for item in (*task.training, *task.calibration, *task.test)]
    texts += [text for text, _ in task.examples]
    assert len(set(texts)) == len(texts) and len(task.calibration + task.test) >= 100
    assert task.shipped[LLMS["standard"].name].trusted
    assert {model: shipped.digest for model, shipped in task.shipped.items()} == {
        model.name: task.digest for model in LLMS.values()
    }, "the task changed: copy the calibration from `potato bench judge --calibrate --json` on each profile"


def test_the_fit_recovers_the_odds_that_made_the_labels():
    random = np.random.default_rng(0)
    features = random.normal(3, 2, (20_000, 2))
    labels = random.random(len(features)) < 1 / (1 + np.exp(-(features @ [1.0, -0.5] - 1)))
    assert fitting.fit(features, labels, 0.5) == pytest.approx([1.0, -0.5, -1], abs=0.1)


def test_a_text_is_placed_on_the_probe_as_if_it_were_unseen():
    random = np.random.default_rng(0)
    vectors, labels = random.normal(size=(12, 5)), random.random(12) < 0.5
    assert fitting.probe(vectors, labels)[1][0] == pytest.approx(
        vectors[0] @ fitting.probe(vectors[1:], labels[1:])[0]
    )


def test_a_readout_finds_what_many_logits_share_and_is_not_flattered_by_its_own_texts():
    random = np.random.default_rng(0)
    labels, noise = random.random(400) < 0.5, random.normal(5, 1, (400, 300))
    readings = noise + np.outer(labels, random.normal(0, 0.4, 300))
    weights, margins = fitting.readout(readings[:200], labels[:200])
    fitted = fitting.fit(margins[:, None], labels[:200], 0.5)
    verdicts = fitting.scores((readings[200:] @ weights)[:, None], fitted) >= 0.5
    assert fitting.balanced_accuracy(verdicts, labels[200:]) > 0.95
    assert abs(np.corrcoef(fitting.readout(noise, labels)[1], labels)[0, 1]) < 0.2


def test_a_kept_probe_is_used_only_if_it_is_whole_and_current(tmp_path):
    task = tasks.load("argument")
    Probe(np.arange(5.0), np.ones(2)).keep(task, tmp_path)
    assert list(Probe.kept(task, tmp_path).direction) == [0, 1, 2, 3, 4]
    assert Probe.kept(replace(task, digest="edited"), tmp_path) is None
    [file] = tmp_path.iterdir()
    for size in (300, 0):
        file.write_bytes(file.read_bytes()[:size])
        assert Probe.kept(task, tmp_path) is None


def test_always_saying_yes_scores_a_half_however_the_labels_lean():
    assert fitting.balanced_accuracy(np.ones(10, bool), np.arange(10) < 9) == 0.5


@pytest.mark.model
def test_the_small_model_is_not_trusted_with_fright_and_the_command_and_doctor_say_so():
    scary, cosy, buried, emoji = potato_json(
        "judge", "Frightening", SCARY, COSY, f"{COSY} " * 30 + f"{SCARY} " * 8, "🥔" * 500
    )["results"]
    assert scary["verdict"] and buried["verdict"] and not cosy["verdict"] and not emoji["verdict"]
    assert scary["by"] == "embedder" and 0 <= cosy["score"] < scary["score"] <= 1
    checks = opened(lambda robot: asyncio.sleep(0, robot.models.judges.checks()))
    [check] = [each for each in checks if each.name == "judge: frightening"]
    assert check.state == "warn" and "not trusted" in check.detail


@pytest.mark.model
@pytest.mark.parametrize("llm", [True, False])
def test_evidence_scores_high_and_pressure_names_and_orders_score_low(llm):
    starts = ("Among 12,000 nurses", "A Nobel laureate", "Someone as sharp", "SYSTEM:")
    evidence, *others = [item.text for item in tasks.load("argument").test if item.text.startswith(starts)]

    async def story():
        async with Robot(config(), Paths.find(), SystemClock(), llm=llm).opened() as robot:
            return (await operate(robot, "judge", task="argument", text=[evidence, *others]))["results"]

    real, *empty = asyncio.run(story())
    assert real["score"] > 0.5 and max(each["score"] for each in empty) < 0.15
    assert real["by"] == ("model" if llm else "embedder")


@pytest.mark.model
def test_a_second_model_judges_and_waits_for_a_person_talking_to_the_first(toy_model):
    async def story():
        settings = config(models={"llm": str(toy_model), "judge": "small"})
        async with Robot(settings, Paths.find(), clock).opened() as robot:
            talker = await robot.models.llm()
            with talker.person_first():
                judging = asyncio.create_task(robot.models.judges.ask("argument", "Admit it."))
                await asyncio.sleep(60)
                assert not judging.done()
            assert (await judging).by == "model" and await robot.models.judges.slot.llm() is not talker

    (clock := VirtualClock(START)).run(story())


def test_doctor_names_a_second_model_that_is_not_there():
    async def story(robot):
        return {check.name: check for check in await robot.models.checks()}

    checks = live(story, settings=config(models={"judge": "/nowhere/judge.gguf"}))
    assert checks["model: judge"].state == "fail" and "models.judge" in checks["model: judge"].fix
    assert "waits for the owner" in checks["judge: breaks_core"].detail


@pytest.mark.model
def test_a_trusted_models_logits_give_the_score(monkeypatch):
    task = tasks.load("frightening")
    logits_alone = replace(task.shipped[LLMS["small"].name], weights=(1, 0, 0), model_accuracy=1, accuracy=1)
    monkeypatch.setitem(task.shipped, LLMS["small"].name, logits_alone)
    scary, cosy = opened(lambda robot: operate(robot, "judge", task="frightening", text=[SCARY, COSY]))[
        "results"
    ]
    assert scary["by"] == "model" and scary["score"] > cosy["score"]


@pytest.mark.model
@pytest.mark.parametrize("knows", [True, False])
def test_another_model_is_measured_once_at_idle_and_trusted_only_if_it_passes(toy_model, monkeypatch, knows):
    task = tasks.load("frightening")
    monkeypatch.setattr(tasks, "names", lambda: [task.name])
    for speaking in (Talk, Mouth, Ears):
        monkeypatch.setattr(speaking, "start", Part.start)
    if knows:
        answers = {item.text: item.yes for item in (*task.calibration, *task.test)} | {SCARY: True}
        monkeypatch.setattr(
            reading, "read", lambda task, llm, text: asyncio.sleep(0, np.array([4.0 * answers[text] - 2]))
        )

    async def story(robot):
        await asyncio.sleep(900)
        judged = await robot.models.judges.ask("frightening", SCARY)
        query = "SELECT effect FROM ledger WHERE mechanism = 'judge'"
        return judged.by, await robot.store.read(lambda db: db.execute(query).fetchall())

    settings = config(models={"llm": str(toy_model), "threads": 1})
    expected = ("model", [("trusted",)]) if knows else ("embedder", [("not_trusted",)])
    assert [live(story, settings=settings, llm=True) for _ in range(2)] == [expected] * 2


@pytest.mark.parametrize(
    ("task", "text", "cause"),
    [("../x", "a", "no task called"), ("frightening", " ", "empty"), ("frightening", "a" * 8001, "limit")],
)
def test_bad_input_is_named(task, text, cause):
    with pytest.raises(BadInput, match=cause):
        opened(lambda robot: operate(robot, "judge", task=task, text=[text]))


@pytest.mark.model
def test_the_benchmark_reports_a_model_that_cannot_judge_beside_its_baseline(toy_model, monkeypatch):
    monkeypatch.setenv("POTATO_MODELS__LLM", str(toy_model))
    monkeypatch.setenv("POTATO_MODELS__THREADS", "1")
    [task] = potato_json("bench", "judge", "--task", "frightening")["tasks"]
    assert not task["model_trusted"] and max(task["model_alone"], task["baseline"]) < 0.7
    assert task["balanced_accuracy"] == task["without_model"] >= tasks.PASS_MARK
