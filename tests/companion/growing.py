"""The shortest ways to make the picture and the self-narrative grow."""

import asyncio


async def tell(robot, *texts, speaker="", then_s=120):
    """Say these with no reply, and leave Potato idle. "Thanks." is enough for the narrative."""
    ids = [await robot.memory.remember(text, speaker=speaker) for text in texts]
    await asyncio.sleep(then_s)
    return ids


async def a_week_passes():
    """After "My sister and my dog came round.", there is something to condense."""
    await asyncio.sleep(7 * 86_400 + 60)
