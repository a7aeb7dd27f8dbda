"""What the tests of beliefs say to Potato."""

import asyncio

from tests.support import operate

CLAIM = "bike lanes reduce accidents"
FOR = (
    "I think bike lanes reduce accidents. A study of 12 cities found 44% fewer injuries with them.",
    "Hospital records in Quenby show that crashes fell by 31% in the two years after bike lanes opened.",
)
AGAINST = "However, a survey of 800 junctions found that accidents rose by 18% after bike lanes were painted."
ASK = "What do you think about bike lanes?"


async def say(robot, *texts):
    """Each followed by idle time. Returns the last reply."""
    for text in texts:
        reply = (await robot.talk.turn(text)).reply
        await asyncio.sleep(10)
    assert not robot.faults.active
    return reply


async def pass_turns(robot, count):
    await say(robot, *["What time is it?"] * count)


async def state(robot):
    return await operate(robot, "beliefs", no_wait=True)


async def persuade(robot, *evidence):
    await say(robot, *(evidence or FOR))
    await pass_turns(robot, 3)


async def reflect(robot):
    await pass_turns(robot, 20 - (await state(robot))["interactions"] % 20)


async def form_a_view(robot):
    """The shortest way through weighing, committing and reflecting."""
    await say(robot, FOR[0])
    await reflect(robot)
