import asyncio
from pathlib import Path
from random import Random

import pytest

from potato.bench import filler
from potato.core.errors import BadInput
from potato.core.events import Frightened
from potato.core.feelings import Episode, Threat
from potato.memory import memories, vectors
from potato.memory.forget_requests import subject_of
from potato.memory.memories import Kind
from potato.rig.simulation import simulate
from tests.memory.harm import files_holding
from tests.support import config, live, operate

SECRET = "My password is zanzibar4471."


async def texts(robot):
    return [memory["text"] for memory in (await operate(robot, "memory list"))["memories"]]


@pytest.mark.model
def test_after_forget_the_words_are_only_in_the_backups_that_it_names(paths, tmp_path):
    async def story(robot):
        await operate(robot, "backup")
        await robot.talk.turn(SECRET)
        assert "zanzibar" in (await robot.talk.turn("What is my password?")).reply
        await robot.store.write(lambda tx: memories.add(tx, "I sailed to Zanzibar.", Kind.DREAM, sources=[1]))
        await robot.talk.turn(SECRET)
        await robot.memory.embed_waiting()
        [vector] = (await robot.store.read(lambda db: vectors.read(db, [1]))).values()
        await operate(robot, "backup", to=tmp_path)
        (paths.state / "backup.partial").write_text(SECRET)

        result = await operate(robot, "memory forget", ids=[1])
        holding = files_holding(paths.home, "zanzibar", "4471") | files_holding(tmp_path, "zanzibar")
        assert holding == {*map(Path, result["backups"])} and len(holding) == 2
        assert vector.tobytes()[:64] not in paths.store.read_bytes()
        assert await texts(robot) == ["What is my password?"]
        return (await robot.talk.turn("What is my password?")).reply

    assert "zanzibar" not in live(story)


def test_no_stale_copy_or_index_signpost_survives_in_a_store_with_a_history(paths):
    random = Random(0)
    secrets = [f"qzx{random.getrandbits(40):x}" for _ in range(1500)]

    def tell(tx):
        ids = [memories.add(tx, f"{filler.sentence(random)} {secret}") for secret in secrets]
        for memory_id in random.sample(ids, 500):  # rows that grow make pages split
            tx.db.execute("UPDATE memories SET importance = 0.5, accesses = 1000 WHERE id = ?", (memory_id,))

    async def story(robot):
        await robot.store.write(tell)
        await robot.memory.forget(range(1, 1501, 2))
        content = b"".join(path.read_bytes() for path in paths.state.glob("store*"))
        signposts = await robot.store.read(lambda db: db.execute("SELECT term FROM keywords_idx").fetchall())
        return content, [term[1:].decode() for (term,) in signposts if term.startswith(b"0qzx")]

    content, signposts = live(story)
    assert [secret.encode() in content for secret in secrets] == [False, True] * 750
    assert signposts and all(any(kept.startswith(post) for kept in secrets[1::2]) for post in signposts)


def test_an_unknown_id_erases_nothing():
    async def story(robot):
        await robot.store.write(lambda tx: memories.add(tx, SECRET))
        with pytest.raises(BadInput, match="no memory 9"):
            await operate(robot, "memory forget", ids=[1, 9])
        return await texts(robot)

    assert live(story) == [SECRET]


def test_erasing_an_episode_leaves_the_trauma_and_is_not_undone_when_it_closes():
    async def story(robot):
        for closed in (False, True):
            robot.bus.publish(Frightened(Episode(Threat.FALL, 0.0, 0.8, "I was dropped", closed)))
            await asyncio.sleep(1)
            await robot.memory.forget([1])
        return await texts(robot), (await operate(robot, "fears"))["fears"]

    left, [fear] = live(story)
    assert (left, fear["trauma"], fear["exposures"], fear["episodes"]) == ([], True, 1, [])


@pytest.mark.parametrize(("step", "opening"), [({"drop": 0.6}, "I was dropped"), ({"lux": 0}, "It was dark")])
def test_the_words_of_an_erased_fright_leave_the_body_too(paths, step, opening):
    async def story(rig):
        await rig.do(**step)
        await rig.wait("5m")
        [text] = await texts(rig.robot)
        assert text.startswith(opening) and files_holding(paths.home, opening.lower())
        await operate(rig.robot, "memory forget", ids=[1])
        return files_holding(paths.home, opening.lower())

    assert not simulate(story, config(), paths)


@pytest.mark.model
def test_forget_that_erases_the_last_turn_and_no_more(paths):
    async def story(robot):
        said = [
            "I like tea.",
            SECRET,
            "Forget that.",
            "Forget that.",
            "My sister is called Maren.",
            "I like jam.",
        ]
        said += ["Please forget my sister's name.", "Forget about the moon."]
        replies = [(await robot.talk.turn(text)).reply for text in said]
        return replies, await texts(robot), files_holding(paths.home, "zanzibar", "maren", "moon")

    replies, left, holding = live(story)
    assert ["forgotten" in reply for reply in replies] == [
        False,
        False,
        True,
        False,
        False,
        False,
        True,
        False,
    ]
    assert (left, holding) == (["I like jam.", "I like tea."], set())


@pytest.mark.model
def test_the_model_cannot_repeat_what_was_forgotten(paths):
    async def story(robot):
        await robot.talk.turn(SECRET)
        await robot.talk.turn("Say something about that password of mine.")
        await operate(robot, "memory forget", ids=[1])
        assert not [*paths.speech.glob("*.wav")]
        return [
            (await robot.talk.turn(ask)).reply for ask in ("What's my password?", "Repeat my first words.")
        ]

    assert "zanzibar" not in " ".join(live(story, llm=True)).lower()
    assert not files_holding(paths.home, "zanzibar")


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("forget that", ""),
        ("Potato, please forget that!", ""),
        ("Oh no, can you forget what I just said, please?", ""),
        ("Forget I told you that.", ""),
        ("Forget about that, Potato.", ""),
        ("Forget what I’ve told you about the shed.", "the shed"),
        ("forget that my sister is called Maren", "my sister is called Maren"),
        ("Erase my password.", "my password"),
        ("Don't forget that.", None),
        ("Never forget that I love you.", None),
        ("I forget my keys.", None),
        ("Did you forget that?", None),
        ("Forget it.", None),
        ("Forget about it.", None),
        ("Forget everything.", None),
    ],
)
def test_only_a_plain_request_erases(text, subject):
    assert subject_of(text) == subject
