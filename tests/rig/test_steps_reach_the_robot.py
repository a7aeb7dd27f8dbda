"""Every step key has its effect on the real supervisor, and the same one at both levels."""

from datetime import timedelta

import pytest

from potato.core.events import Addressed, Announced
from potato.memory import memories
from potato.rig import scenario
from potato.rig.scenario_run import run_scenario
from potato.rig.simulation import simulate
from tests.support import collect, config

both_levels = pytest.mark.parametrize("level", ["wire", "readings"])


@both_levels
def test_light_place_and_faces_add_up_as_the_formula_says(paths, level):
    async def story(rig):
        felt = []
        for keys in (
            {},
            {"metres_from_home": 5000, "speed": 25},
            {"recognising": False},
            {"recognising": True, "lux": 0, "faces": ["stranger"]},
            {"lux": 300, "faces": ["owner"]},
        ):
            await rig.do(**keys)
            await rig.wait("7s" if "faces" in keys else "3s")
            felt.append(rig.robot.feeling.now().sensed_fear)
        return felt

    felt = simulate(story, config(), paths, level=level)
    assert felt == pytest.approx([0, 0.5225, 0.3575, 0.8515, 0.3575], abs=0.001)


@both_levels
def test_battery_heat_and_disk_are_stress(paths, level):
    async def story(rig):
        felt = []
        for keys in ({"battery": 17.5}, {"charging": True, "temperature": 78}, {"free_disk_mb": 100}):
            await rig.do(**keys)
            await rig.wait("6s" if level == "readings" else "11s")
            felt.append(rig.robot.feeling.now().stress)
        return felt

    assert simulate(story, config(), paths, level=level) == pytest.approx([0.5, 0.2, 1], abs=0.01)


@both_levels
def test_a_drop_is_felt_only_while_the_motion_sensor_is_plugged_in(paths, level):
    async def story(rig):
        said, felt = collect(rig.robot, Announced), []
        for keys in ({"unplug": "imu"}, {"plug": "mpu6050"}):
            await rig.do(**keys)
            await rig.wait("6s")
            await rig.do(drop=0.3)
            await rig.wait("1s")
            felt.append(rig.robot.feeling.now().fear)
        return felt, [each.text for each in said]

    felt, said = simulate(story, config(), paths, level=level)
    assert felt == pytest.approx([0, 0.65])
    assert said.count("Eek!") == 1


@both_levels
@pytest.mark.parametrize(
    ("handling", "fears"), [("carried", []), ("tumbled", ["fall"]), ("shaken", ["shaking"])]
)
def test_handling_is_felt_as_what_it_is(paths, level, handling, fears):
    async def story(rig):
        await rig.do(handling=handling)
        await rig.wait("6s")
        return await rig.status()

    status = simulate(story, config(), paths, level=level)
    assert [fear["threat"] for fear in status["fears"]] == fears
    assert status["traumas"] == 0


@both_levels
def test_recordings_beside_the_scenario_are_played(paths, tmp_path, data_dir, level):
    for name in ("imu/drop_release_1.csv", "gps/mt3339.log", "faces/a_1.jpg"):
        (tmp_path / name.partition("/")[2]).symlink_to(data_dir / name)
    (tmp_path / "story.toml").write_text(
        f'level = "{level}"\nuntil = "10s"\n'
        '[[step]]\nat = 0\nimu = "drop_release_1.csv"\nnmea = "mt3339.log"\nimage = "a_1.jpg"'
    )
    story = scenario.load(tmp_path / "story.toml")

    async def play(rig):
        await rig.play(story)
        return await rig.status(), rig.robot.feeling.face_in_view, rig.robot.feeling.here

    status, face_in_view, here = simulate(play, config(), paths, level=level, home=story.home)
    assert [(fear["threat"], fear["trauma"]) for fear in status["fears"]] == [("fall", True)]
    assert face_in_view
    assert (here.lat, here.lon) == pytest.approx(story.home, abs=0.001)


@both_levels
def test_one_wild_fix_frightens_nobody(paths, level):
    async def story(rig):
        await rig.wait("3s")
        await rig.do(metres_from_home=500_000)
        await rig.wait("1s")
        await rig.do(metres_from_home=0)
        await rig.wait("3s")
        return await rig.status()

    assert simulate(story, config(), paths, level=level)["fears"] == []


def test_a_restart_is_a_new_robot_in_the_same_world(paths):
    async def story(rig):
        first = rig.robot
        await rig.do(say="My sister is called Maren.", battery=17.5)
        await rig.do(restart=True)
        await rig.wait("3s")
        kept = await rig.robot.store.read(lambda db: memories.select(db, ""))
        return rig.robot is first, [memory.text for memory in kept], rig.robot.feeling.now().stress

    assert simulate(story, config(), paths) == (False, ["My sister is called Maren."], pytest.approx(0.5))


@pytest.mark.model
def test_a_wav_is_heard_and_answered_aloud(paths, data_dir, tmp_path):
    async def story(rig):
        await rig.do(say="How do you feel?")  # the recording does not call it by name, so it must follow up
        heard = collect(rig.robot, Addressed)
        await rig.do(wav=data_dir / "speech/what_time_is_it.wav")
        return heard

    (heard,) = simulate(story, config(), paths, llm=True, audio_out=tmp_path)
    assert (heard.source, heard.text.lower().strip("?.")) == ("voice", "what time is it")
    assert len(list(tmp_path.glob("*.wav"))) >= 2


def test_a_clock_step_moves_the_date_and_not_the_lived_time(paths):
    async def story(rig):
        time = rig.robot.time
        now, lived_s = time.now(), time.lived()
        await rig.do(clock_step="-1h")
        return time.now() - now, time.lived() - lived_s

    assert simulate(story, config(), paths) == (timedelta(hours=-1), 0)


def test_distances_are_from_the_robots_own_home(paths):
    simulate(lambda rig: rig.robot.feeling.set_home(-33.9, 151.2), config(), paths)

    async def story(rig):
        await rig.do(metres_from_home=2500)
        await rig.wait("3s")
        return rig.robot.feeling.now().sensed_fear

    assert simulate(story, config(), paths) == pytest.approx(0.2 * 0.95, abs=0.001)


def test_a_pretend_life_leaves_the_owners_backup_stick_alone(paths, tmp_path):
    two_nights = scenario.from_table({"until": "2d"}, tmp_path / "story.toml")
    result = run_scenario(two_nights, config(backup={"folder": str(tmp_path)}), paths)
    assert result["final"]["sleeps"] == 2
    assert list(tmp_path.iterdir()) == []
