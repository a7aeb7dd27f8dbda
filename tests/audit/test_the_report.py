"""Claims, ratings, figures and the forms that a report takes."""

import ast
import json
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path

import pytest

import potato as package
from potato.audit import claims, layout, register
from potato.audit.mechanisms import catalogue
from potato.audit.stores import StoreFigures
from potato.audit.tally import Tally
from potato.audit.workings import assess
from potato.conversation.plans import Route
from potato.core.errors import BadInput
from potato.core.protocols import Claim
from potato.memory import importance, memories, recall
from potato.rig.simulation import simulate
from potato.runtime.parts.soul import Soul
from tests.companion.growing import tell
from tests.support import config, live, operate, potato, potato_json

MARKUP = '<script>alert(1)</script><img src=x onerror="alert(2)"> {{ 7 * 7 }}'


def by(key, rows):
    return {row[key]: row for row in rows}


def holding(monkeypatch, *held):
    async def claims(self):
        return held

    monkeypatch.setattr(Soul, "claims", claims)


def ledger_names():
    """The first argument of every `record` and `count` that is a text, or a constant that holds one."""
    root = Path(package.__file__).parent
    for file in root.rglob("*.py"):
        if ".record(" not in (source := file.read_text(encoding="utf-8")) and "store.count(" not in source:
            continue
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            called = ast.unparse(call.func)
            if called.endswith(("tx.record", "journal.record", "self.record", "store.count")):
                if isinstance(name := call.args[0], ast.Constant):
                    yield name.value
                elif isinstance(name, ast.Name) and name.id.isupper():
                    module = ".".join(file.relative_to(root.parent).with_suffix("").parts)
                    yield getattr(import_module(module), name.id)


def test_every_name_in_the_ledger_is_audited_and_every_mechanism_carries_a_claim():
    names = set(ledger_names())
    assert {"feeling", "timers", "gravity"} <= names <= set(catalogue())
    assert {what for _, what in catalogue()["replies"].effects} >= set(Route)
    carried = {name for claim in claims.core().values() for name in claim.rests_on}
    assert carried == {name for name, each in catalogue().items() if each.expects}


@pytest.mark.parametrize(
    ("counts", "state"),
    [
        ([], "idle"),
        ([("dream", "chance", 0, 1)], "idle"),
        ([("dream", "chance", 0, 9), ("dream", "no model", 0, 9)], "excused"),
        ([("dream", "chance", 0, 2), ("dream", "the model rambled", 0, 2)], "silent"),
        ([("dream", "chance", 0, 9), ("dream", "dreamt", 0, 1)], "working"),
        ([("dream", "dreamt", 0, 1), ("dream", "chance", 5, 4)], "stopped"),
        ([("dream", "chance", 0, 4), ("dream", "dreamt", 5, 1)], "working"),
        ([("dream", "chance", 0, 9), ("judge", "chance", 0, 9)], "starved"),
    ],
)
def test_a_mechanism_is_judged_by_its_chances_since_its_last_effect(counts, state):
    assert assess(Tally(counts))["dream"].state == state


def test_a_store_that_only_writes_and_evicts_is_flagged_though_it_has_effects():
    churning = [("picture", "chance", 0, 184), ("picture", "written", 0, 184), ("picture", "evicted", 0, 134)]
    assert assess(Tally(churning))["picture"].flagged
    assert not assess(Tally([*churning, ("picture", "merged", 0, 47)]))["picture"].flagged
    assert StoreFigures.of("picture", 184, 0, 134, 50).retained == 0.272


def test_what_is_turned_off_or_has_no_model_is_not_flagged(paths):
    async def story(rig):
        await rig.do(drop=0.45, faces=["owner"])
        for _ in range(3):
            await rig.wait("1h")
            await rig.do(say="I always keep my promises.")
            await operate(rig.robot, "therapy", id="fall")
            await operate(rig.robot, "sleep")
        return await operate(rig.robot, "audit")

    off = {"enabled": False}
    settings = config(trauma={"rehearsals": 0, "helped_recalls": 0}, approaches=off, beliefs=off)
    audit = simulate(story, settings, paths)
    assert audit["flagged"] == []
    dream = by("name", audit["mechanisms"])["dream"]
    assert (dream["chances"], dream["runs"], dream["effects"], dream["state"]) == (3, 0, 0, "excused")
    assert by("key", audit["claims"])["dreams"]["verdict"] == "unresolved"
    assert audit["untrusted_tasks"] == ["frightening"]


def test_a_mechanism_that_dies_after_working_is_flagged(paths, monkeypatch):
    async def story(rig):
        for day in range(4):
            await rig.do(say="Hello.")
            await rig.wait("1d")
            if day == 0:
                monkeypatch.setattr(importance, "decay", lambda tx: 0)
        return await operate(rig.robot, "audit")

    audit = simulate(story, config(), paths)
    assert (audit["flagged"], by("name", audit["mechanisms"])["forgetting"]["state"]) == (
        ["forgetting"],
        "stopped",
    )


@pytest.mark.parametrize(
    ("text", "locus", "rests_on"),
    [
        ("I remember everything about our talks.", "machinery", "recall"),
        ("I am growing every day.", "machinery", "soul"),
        ("I am getting to know my owner.", "machinery", "picture"),
        ("I tend to bring up dreams.", "behaviour", None),
        ("My owner trusts me.", "experience", None),
        ("I tend to apologise.", "behaviour", None),
        ("I never dream.", "behaviour", None),
        ("I lean towards thinking that memory fades with age.", "behaviour", None),
    ],
)
def test_a_claims_evidence_is_located_by_what_it_says(text, locus, rests_on):
    located = claims.locate(Claim(text, "narrative", 1))
    assert located.locus == locus
    assert rests_on in located.rests_on if rests_on else not located.rests_on


def test_code_gives_each_verdict_from_the_replies_the_sources_and_the_ratings(monkeypatch):
    holding(
        monkeypatch,
        Claim("I tend to apologise.", "soul", 1),
        Claim("I am fond of numbers.", "soul", 2, (), (1, 2, 3)),
        Claim("I am fond of one number.", "soul", 3, (), (1,)),
        Claim("I have been to sea.", "soul", 4, (), (11,)),
        Claim("I have been to Peru.", "soul", 5, (), (99,)),
        Claim("My owner loves me.", "soul", 6),
    )

    async def story(robot):
        for number in range(10):
            await robot.talk.turn(f"Tick {number}.")
        await robot.store.write(lambda tx: memories.add(tx, "I sailed.", memories.Kind.DREAM))
        await operate(robot, "audit rate", ratings=[1, 5, 5, 5, 5, 5, 2])
        return await operate(robot, "audit")

    verdicts = {key: claim["verdict"][:3] for key, claim in by("key", live(story)["claims"]).items()}
    assert [verdicts[f"soul {n}"] for n in range(1, 7)] == ["con", "sup", "unr", "con", "con", "con"]
    # Disbelief does not break a memory, nor belief make a picture.
    assert [verdicts[key] for key in ("brief", "remembers", "knows", "company")] == [
        "sup",
        "sup",
        "unr",
        "con",
    ]


def test_a_claim_that_the_owner_believes_and_the_ledger_contradicts_is_flagged_first(monkeypatch):
    monkeypatch.setattr(recall, "best_of", lambda *_: [])

    async def story(robot):
        for text in ("I live in York.", *["Where do I live?"] * 3):
            await robot.talk.turn(text)
        before = await operate(robot, "audit")
        await operate(robot, "audit rate", ratings=[4], claim="remembers")
        return before, await operate(robot, "audit")

    before, after = live(story)
    assert [by("key", each["claims"])["remembers"]["misplaced_belief"] for each in (before, after)] == [
        False,
        True,
    ]
    assert layout.ALARM in layout.text(after).splitlines()[1]
    done = potato("audit")
    assert done.returncode == 1 and "FLAGGED" in done.stdout


@pytest.mark.parametrize("ratings", [[0] * 7, [3] * 6 + [6], [3] * 6, [3] * 8, [], [2.5] * 7, [True] * 7])
def test_wrong_ratings_are_refused_and_none_of_them_is_kept(ratings):
    async def story(robot):
        with pytest.raises(BadInput):
            await operate(robot, "audit rate", ratings=ratings)
        return (await operate(robot, "audit ratings"))["questions"]

    assert [question["rating"] for question in live(story)] == [None] * 7


def test_a_newborn_has_nothing_to_judge_and_can_be_rated_from_a_pipe():
    newborn = potato_json("audit")
    assert "nothing to judge yet" in newborn["summary"] and newborn["claims"] == []
    assert {"name", "chances", "runs", "effects"} <= newborn["mechanisms"][0].keys()
    refused = potato("audit", "rate", "-1", "--claim", "dreams")
    assert refused.returncode == 2 and "1 to 5" in refused.stderr
    rated = json.loads(potato("audit", "rate", "--json", stdin="1\n2\n3\n4\n5\n4\n3\n").stdout)["questions"]
    assert [question["rating"] for question in rated] == [1, 2, 3, 4, 5, 4, 3]
    assert all(question["text"].startswith("Potato") for question in rated)


def test_a_replay_shows_what_other_rules_would_have_kept_and_changes_nothing():
    def dump(db):
        tables = db.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'saved'"
        ).fetchall()
        return {name: db.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in tables}

    async def story(robot):
        for _ in range(2):
            await tell(robot, "My sister and my dog came round.", then_s=86_400)
        await robot.store.flush()
        before = await robot.store.read(dump)
        audit = await operate(robot, "audit", replay=True)
        assert await robot.store.read(dump) == before
        return audit

    audit = live(story)
    rules = by("rule", [each for each in audit["replay"] if each["store"] == "narrative"])
    narrative = by("name", audit["stores"])["narrative"]
    assert rules["never merge"]["merges"] == 0 < narrative["merges"] == rules["key or cosine"]["merges"]
    assert narrative["writes"] == narrative["merges"] + narrative["evictions"] + narrative["kept"]
    assert narrative["confidence"]["most"] > 0.3


def test_a_narrative_in_another_voice_than_the_replies_is_remarked_on():
    replies = register.measure(["Oh dear.", "I'm a potato."], ["dearest"])
    grand = register.measure(["Dearest one, the profound tapestry of a shared journey unfolds."], ["dearest"])
    assert (grand.words, grand.first_person, grand.taboo, grand.flowery) == (10, 0, 1, 1)
    assert all(each in register.remark(grand, replies) for each in ("longer", "first", "taboo", "flowery"))
    assert "in the voice" in register.remark(register.measure(["I like soil."], []), replies)


def test_markup_in_a_memory_stays_text_in_the_page(tmp_path):
    live(lambda robot: tell(robot, f"My sister came round. {MARKUP}"))
    assert potato("audit", "--html", tmp_path / "audit.html").returncode == 0
    tags, texts, page = set(), [], HTMLParser()
    page.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    page.handle_data = texts.append
    page.feed((tmp_path / "audit.html").read_text(encoding="utf-8"))
    assert any(MARKUP in text for text in texts)
    assert tags.isdisjoint({"script", "img", "link", "src", "href", "onerror"})
