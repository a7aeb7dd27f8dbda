from functools import partial

import pytest

from potato.bench.traits import living
from potato.bench.traits.scoring import score
from potato.bench.traits.script import SHIPPED, Script
from potato.cli.commands.bench.traits import _report
from potato.companion.accrual.entries import Observation
from potato.core.errors import BadInput
from potato.runtime.parts.picture import Picture
from tests.companion.growing import MESSY, NEAT, PUNCTUAL, TIDY, script_the_model
from tests.support import config


@pytest.mark.parametrize("life", SHIPPED)
def test_a_shipped_life_never_says_the_same_thing_twice(life):
    texts = [remark.text for remark in Script.load(life).remarks()]
    assert len(set(texts)) == len(texts) > 100


@pytest.mark.parametrize(
    ("content", "cause"), [(b"[[trait]", "Cannot read"), (b"\xff", "Cannot read"), (b"chatter = []", "trait")]
)
def test_a_broken_life_is_refused_with_the_cause(tmp_path, content, cause):
    (file := tmp_path / "life.toml").write_bytes(content)
    with pytest.raises(BadInput) as refusal:
        Script.load(str(file))
    assert cause in f"{refusal.value} {refusal.value.hint}"


def test_an_untrue_entry_and_its_false_merges_fail_the_benchmark():
    script = Script(chatter=tuple("vwxyz"), trait=[{"true": ["tidy"], "told": list("abcde")}])
    traits = dict.fromkeys("abcde", "tidy") | dict.fromkeys("vwxyz", "lazy")
    seen = [
        Observation("personality", "trait", trait, 1, trait, id=id, said=said)
        for id, (said, trait) in enumerate(traits.items())
    ]
    assert score(script, seen[:5])["passed"] and not score(script, seen[:4])["passed"]
    result = score(script, seen)
    assert (result["passed"], result["untrue"], result["untrue_entries"]) == (False, 0.5, ["lazy"])
    ours = result["rules"]["key or cosine"]
    assert (ours["right_merges"], ours["false_merges"]) == (4, 4)


def test_a_life_settles_one_trait_and_brings_down_another(monkeypatch, paths):
    script_the_model(monkeypatch)
    observe = Picture._observe

    async def in_two_seconds(self, *heard):
        self.robot.jobs.model_s["picture"] += 2
        return await observe(self, *heard)

    monkeypatch.setattr(Picture, "_observe", in_two_seconds)
    monkeypatch.setattr(living, "live_days", partial(living.live_days, llm=False))
    for name, days in {"script.DAYS": 3, "script.TURNING_DAY": 2, "living.DAYS": 3}.items():
        monkeypatch.setattr(f"potato.bench.traits.{name}", days)
    traits = [
        {"true": ["punctual"], "told": [PUNCTUAL] * 5},
        {"true": ["tidy"], "told": [TIDY, NEAT] * 3, "then": [MESSY]},
    ]
    result = living.measure(Script(trait=traits), config(), paths, replies=False, tell=print)
    assert result["passed"] and result["aloud"].endswith("you're punctual.")
    assert [(each["peak"], each["confidence"]) for each in result["traits"]] == [(0.7, 0.7), (0.8, 0.65)]
    assert result["model_s"]["picture"] == 2 * result["remarks"]
    assert "Traits that settled: 100%. Settled entries that are untrue: 0%." in _report(result)
