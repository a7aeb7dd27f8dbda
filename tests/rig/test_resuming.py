import pytest

from potato.core.errors import BadInput
from potato.memory import memories
from potato.rig.resumable import live_days
from tests.support import config, live


class PowerCut(Exception):
    pass


def diarist(cut_on=None):
    async def one_day(rig, day):
        await rig.robot.memory.remember(f"Day {day} was a good one.")
        if day == cut_on:
            raise PowerCut
        return [rig.robot.time.now().strftime("%d %H:%M"), await rig.robot.store.read(memories.total)]

    return one_day


@pytest.mark.parametrize("cut_on", [0, 2])
def test_a_life_that_was_broken_off_lives_each_day_once(paths, cut_on):
    with pytest.raises(PowerCut):
        live_days(diarist(cut_on), 4, config(), paths, llm=False)
    days = live_days(diarist(), 4, config(), paths, llm=False)
    assert days == [["01 09:00", 1], ["02 09:00", 2], ["03 09:00", 3], ["04 09:00", 4]]
    assert live_days(diarist(3), 4, config(), paths, llm=False) == days
    assert live_days(diarist(), 5, config(), paths, llm=False)[-1] == ["05 09:00", 5]


def test_a_home_with_a_real_robot_is_refused_and_left_whole(paths):
    live(lambda robot: robot.memory.remember("My sister is called Bea."))
    with pytest.raises(BadInput, match="holds a Potato"):
        live_days(diarist(), 1, config(), paths, llm=False)
    assert live(lambda robot: robot.store.read(memories.total)) == 1


def test_two_lives_cannot_share_a_home(paths):
    live_days(diarist(), 1, config(), paths, llm=False, life="habit")
    with pytest.raises(BadInput, match="another life: habit"):
        live_days(diarist(), 2, config(), paths, llm=False, life="control")
