"""Short lives, each of which gives a few mechanisms their chances."""

from contextlib import suppress

import soundfile

from potato.core.errors import PotatoError
from potato.inference import shelf
from potato.inference.catalogue import Role
from potato.rig.simulation import simulate
from potato.sleep import dreaming
from potato.voice.synthesis import Synthesiser
from tests.audit.stand_ins import with_scripted_models
from tests.character.beliefs import talking
from tests.character.soul import habits
from tests.companion import growing
from tests.sleep.conftest import Script
from tests.support import config, operate


class Broken(PotatoError):
    """What a disabled function raises, where returning would pass for working."""


def audited(life, paths, monkeypatch, disable=lambda: None):
    """Live it on the real supervisor, and return the audit."""
    story, options = life(monkeypatch, paths)
    disable()

    async def then_audit(rig):
        await story(rig)
        return await operate(rig.robot, "audit") | {"faults": rig.robot.faults.active}

    return simulate(then_audit, config(persona={"owner": "Ada"}), paths, **options)


async def say(rig, *texts, pause="1s"):
    for text in texts:
        with suppress(Broken):
            await rig.robot.talk.turn(text)
        await rig.wait(pause)


def frights(monkeypatch, paths):
    async def story(rig):
        for _ in range(3):
            await rig.do(drop=0.45)
            await rig.wait("10s")
        await rig.wait("40m")
        await rig.do(handling="carried")
        await rig.wait("10m")
        for fear in await rig.robot.fears.every():
            await operate(rig.robot, "therapy", id=str(fear.id))

    return story, {}


def nights(monkeypatch, paths):
    with_scripted_models(monkeypatch, "Fancy that.")
    growing.script_the_model(monkeypatch)
    monkeypatch.setattr(dreaming, "dream", Script().dream)

    async def story(rig):
        await rig.do(drop=0.45)
        for told in ("Our garden is full of tomatoes", "The garden is full of ripe tomatoes"):
            for text in (f"{told}.", f"{told} this year."):
                await rig.robot.memory.remember(text)
            await rig.wait("1h")
            with suppress(Broken):
                await operate(rig.robot, "sleep")
        await say(rig, "What time is it?")

    return story, {"llm": True}


def a_visit(monkeypatch, paths):
    async def story(rig):
        await say(rig, "My sister is called Maren.", "I live in York.", "My dog is called Rex.")
        await say(rig, "Where do I live?", "What is my dog called?", "What is my sister called?")
        await say(rig, "Volume 40.", "Volume 50.", "Set a timer for one minute.", "I'm Sam.")
        await rig.wait("20m")

    return story, {}


def a_quiet_fortnight(monkeypatch, paths):
    async def story(rig):
        await rig.do(faces=["owner"])
        await say(rig, "My sister and my dog came round.", "Thanks.", "Hello.", "Well.", "Right.", pause="1m")
        await rig.wait("8h")
        await rig.do(faces=[])
        await rig.wait("14d")

    return story, {}


def a_long_talk(monkeypatch, paths):
    # The same reply each time would be a rut, which leaves the prompt before it needs compacting.
    replies = [
        (f"Fancy {thing}. ", "How can I help you? ") for thing in ("that", "you", "this", "it", "them")
    ]
    with_scripted_models(monkeypatch, *(reply for pair in replies for reply in pair))

    async def story(rig):
        await say(rig, *(["Busy, busy. " * 60] * 11))

    return story, {"llm": True}


def being_called(monkeypatch, paths):
    call = paths.home.with_name("call.wav")
    voice = Synthesiser(shelf.locate(Role.VOICE, config().models, paths.models), threads=2)
    soundfile.write(call, voice.render("Potato, hello.").at(16_000), 16_000)
    with_scripted_models(monkeypatch, "Fancy that.")

    async def story(rig):
        for _ in range(5):
            await rig.do(wav=call)
            await rig.wait("2s")

    return story, {"llm": True}


def a_habit(monkeypatch, paths):
    habits.scripted(monkeypatch)

    async def story(rig):
        await habits.awaken(rig.robot)
        for _ in range(2):
            await habits.chat(rig.robot)
        await habits.ripen(rig.robot)
        await habits.chat(rig.robot)
        await rig.wait("18h")

    return story, {}


def a_debate(monkeypatch, paths):
    async def story(rig):
        await say(rig, *talking.FOR, talking.AGAINST, *["Tick."] * 37, pause="10s")

    return story, {}


def confidences(monkeypatch, paths):
    growing.script_the_model(monkeypatch)

    async def story(rig):
        await growing.tell(rig.robot, *growing.READINGS, then_s=86_400)

    return story, {}
