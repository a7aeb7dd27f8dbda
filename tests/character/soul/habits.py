"""A robot with a habit. The model's words are scripted, and the supervisor, embedder and guard are real."""

import asyncio
from dataclasses import dataclass, field
from functools import cache
from itertools import count

import numpy as np

from potato.character.biases import naming
from potato.character.soul import wording
from potato.core.timekeeper import DAY_S
from potato.inference.catalogue import Role
from potato.inference.embedder import DIMENSIONS, Embedder
from potato.memory import ledger
from potato.runtime.jobs import Jobs
from potato.runtime.parts.models import Models
from potato.runtime.turn.dialogue import Dialogue
from tests.character.guarding import trust_the_embedder
from tests.support import operate

HOUR_S = 3600
SEA = ("It is like the sea.", "That is the sea for you.", "So is the sea.")
BLAND = ("Well done.", "Oh dear.", "Fancy that.", "Go on.", "Poor you.", "Really now.", "Hm, well.")
AMENDMENT = "I tend to bring up the sea, at the drop of a hat. It is a damp passion for a vegetable."
NOTE = (
    "You are Potato, a small talking potato. Potato tends to bring up the sea. "
    "Your humour is dry, warm and self-deprecating. You reply in one short sentence."
)


@dataclass
class Script:
    replies: tuple = SEA
    form: naming.Form = field(default_factory=naming.Form)
    amendments: tuple = (AMENDMENT,)  # by attempt; the last is repeated
    notes: list = field(default_factory=list)
    shown: list = field(default_factory=list)  # the replies on each form


_embedder = cache(Embedder)


@cache
def _vector(model, text):
    return _embedder(model).embed([text])[0]


def _embed(self, texts):
    """The real vectors, each made once for all tests."""
    model = self.path(Role.EMBEDDER)
    return np.array([_vector(model, text) for text in texts], np.float32).reshape(-1, DIMENSIONS)


def scripted(monkeypatch, jobs=("biases", "soul")):
    """Only these idle jobs run, since the rest would ask the model for words of their own."""
    script, turn, add = Script(), count(), Jobs.add

    async def speak(self, said, plan, gate, *_):
        script.notes.append(plan.note)
        gate.say(script.replies[next(turn) % len(script.replies)])
        return len(gate.said)

    async def no_model(self):
        return None

    async def fill_in(llm, batch):
        script.shown.append([exchange.reply for exchange in batch])
        return script.form

    async def write(llm, cluster, attempt):
        return script.amendments[min(attempt, len(script.amendments) - 1)]

    monkeypatch.setattr(Dialogue, "_word", speak)
    monkeypatch.setattr(Models, "llm", no_model)
    monkeypatch.setattr(Models, "_embed", _embed)
    monkeypatch.setattr(naming, "fill_in", fill_in)
    monkeypatch.setattr(wording, "write", write)
    monkeypatch.setattr(Jobs, "add", lambda self, job: add(self, job) if job.name in jobs else None)
    trust_the_embedder(monkeypatch)
    return script


async def awaken(robot):
    """For a robot that was started with no model, so that neither it nor the voice is loaded."""
    await operate(robot, "mute")
    robot.llm = True


async def chat(robot, turns=3, said="Busy, busy."):
    """Some turns, and the look that follows them."""
    replies = [(await robot.talk.turn(said)).reply for _ in range(turns)]
    await asyncio.sleep(HOUR_S + 60)
    return replies


async def ripen(robot):
    """Stages an amendment from SEA, with a month of further detections written straight into the store."""
    await awaken(robot)
    await chat(robot, 6)
    await robot.store.write(
        lambda tx: tx.db.execute(
            "UPDATE biases SET detections = 10, reinforcements = 20, first_s = first_s - ?", (30 * DAY_S,)
        ).close()
    )
    await asyncio.sleep(6 * HOUR_S)


async def amended(robot):
    await ripen(robot)
    await robot.talk.turn("Busy, busy.")
    await asyncio.sleep(1)


async def biases(robot):
    return (await operate(robot, "biases"))["biases"]


async def amendments(robot):
    return (await operate(robot, "soul show"))["amendments"]


async def events(robot):
    return [each["event"] for each in (await operate(robot, "soul log"))["log"]]


async def totals(robot, mechanism):
    await robot.store.flush()
    return (await robot.store.read(ledger.totals)).get(mechanism, {})


def in_files(paths, words):
    files = [file for file in paths.state.iterdir() if file.is_file()]
    return sorted(file.name for file in files if words.lower().encode() in file.read_bytes().lower())
