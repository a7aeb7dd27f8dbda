import pytest

from potato.core.errors import BadInput
from potato.rig.controls import WorldControls
from potato.rig.simulation import simulate
from tests.support import config


def test_each_control_is_felt_and_can_be_undone(paths):
    async def story(rig):
        controls, felt = WorldControls(rig.robot, rig.stage), []
        await rig.do(faces=["owner"])
        for action in ("pick-up", "darken", "lighten", "drive-away", "come-home", "drop", "pick-up"):
            await controls.do(action)
            await rig.wait("6s")
            now, state = rig.robot.feeling.now(), controls.state()
            felt.append((now.mood, [cause.kind for cause in now.causes], state["dark"], state["away"]))
            await rig.wait("40m" if action in ("lighten", "come-home", "drop") else "0s")
        with pytest.raises(BadInput, match="no control 'peel'"):
            await controls.do("peel")
        return felt

    assert simulate(story, config(), paths) == [
        ("calm", [], False, False),
        ("uneasy", ["darkness"], True, False),
        ("uneasy", ["darkness"], False, False),  # fear outlasts its cause
        ("uneasy", ["travel"], False, True),
        ("uneasy", ["travel"], False, False),
        ("terrified", ["fall"], False, False),
        ("afraid", ["dread"], False, False),  # half the fall's weight of 0.8
    ]
