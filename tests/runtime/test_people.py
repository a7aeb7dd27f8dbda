"""YuNet and SFace are scripted here: a picture is a row of faces, and a face's colour is its embedding."""

import asyncio

import cv2
import numpy as np
import pytest

from hw.images import load_image
from potato.companion import people
from potato.core.errors import BadInput, PotatoError
from tests.hw.bench import Bench
from tests.support import operate, potato, potato_json

ANA, ANA_IN_A_HAT, BO, STRANGER = (250, 10, 10), (200, 60, 40), (10, 250, 10), (10, 10, 250)


def picture(*colours):
    """Larger than a detector's input, so that boxes must be scaled back to be right."""
    frame = np.full((480, 640, 3), 128, np.uint8)
    for n, colour in enumerate(colours):
        frame[160:320, 160 * n + 160 : 160 * n + 320] = colour
    return frame


class ScriptedYuNet:
    def setInputSize(self, size):
        self.size = size

    def detect(self, frame):
        assert self.size == frame.shape[1::-1]
        side = frame.shape[1] // 4
        found = [x for x in range(0, 4 * side, side) if np.ptp(frame[side * 3 // 2, x + side // 2]) > 20]
        return 1, np.array(
            [[x, side, side, side, *[0] * 10, 0.9] for x in found], np.float32
        ) if found else None


class ScriptedSFace:
    def alignCrop(self, frame, face):
        x, y, width, height = map(int, face[:4])
        return frame[y : y + height, x : x + width]

    def feature(self, crop):
        return np.array([crop.mean(axis=(0, 1))], np.float32)


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setattr("potato.inference.shelf.find", lambda *arguments: None)


@pytest.fixture
def bench(monkeypatch, tmp_path):
    monkeypatch.setattr("potato.inference.shelf.find", lambda *arguments: tmp_path / "model.onnx")
    monkeypatch.setattr(cv2, "FaceDetectorYN", type("Class", (), {"create": lambda *a, **k: ScriptedYuNet()}))
    monkeypatch.setattr(cv2, "FaceRecognizerSF", type("Class", (), {"create": lambda *a: ScriptedSFace()}))
    bench = Bench("usb-camera")
    bench.world.image = picture()
    return bench


@pytest.fixture
def photo(tmp_path):
    def save(*colours):
        cv2.imwrite(str(tmp_path / "photo.png"), picture(*colours))
        return tmp_path / "photo.png"

    return save


async def frightens(bench, robot, *colours):
    bench.world.image = picture(*colours)
    await asyncio.sleep(9)
    assert robot.feeling.face_in_view
    return "stranger" in [cause.kind for cause in robot.feeling.now().causes]


def test_strangers_exist_only_once_somebody_is_enrolled_and_that_lasts_a_restart(bench):
    async def first_life(robot):
        assert not await frightens(bench, robot, STRANGER)
        bench.world.image = picture(ANA)
        assert await operate(robot, "people enroll", name="Ana") == {"name": "Ana", "views": 5}

    async def second_life(robot):
        assert not await frightens(bench, robot, ANA_IN_A_HAT)
        assert await frightens(bench, robot, ANA, STRANGER)

    bench.live(first_life)
    bench.live(second_life)


def test_one_poor_view_of_a_friend_who_then_keeps_still_makes_no_stranger(bench, photo, monkeypatch):
    async def story(robot):
        await operate(robot, "people enroll", name="Ana", photo=photo(ANA))
        poor, feature = [np.array([STRANGER], np.float32)], ScriptedSFace.feature
        monkeypatch.setattr(ScriptedSFace, "feature", lambda *call: poor.pop() if poor else feature(*call))
        assert not await frightens(bench, robot, ANA)
        assert not poor

    bench.live(story)


def test_forgetting_erases_the_name_and_the_face_from_the_disk(bench, photo, paths):
    async def story(robot):
        await operate(robot, "people enroll", name="Ana", photo=photo(ANA))
        await operate(robot, "people enroll", name="Bo O'Brien", photo=photo(BO))
        secrets = dict(await robot.store.read(people.gallery))["Bo O'Brien"], b"Brien"
        assert not await frightens(bench, robot, BO)
        await operate(robot, "people forget", name="bo o'brien")
        assert await frightens(bench, robot, BO)
        assert await operate(robot, "people list") == {"people": [{"name": "Ana", "views": 1}]}
        on_disk = b"".join(path.read_bytes() for path in paths.state.glob("store.db*"))
        assert b"Ana" in on_disk and not any(secret in on_disk for secret in secrets)
        effects = "SELECT effect FROM ledger WHERE mechanism = 'people' ORDER BY id"
        assert await robot.store.read(lambda db: db.execute(effects).get) == [
            "enrolled",
            "enrolled",
            "forgotten",
        ]

    bench.live(story)


def test_enrolling_again_adds_views_up_to_a_limit(bench):
    bench.world.image = picture(ANA)

    async def story(robot):
        names = "ana", "ANA", " Ana", "Ana ", "Ana"
        return [(await operate(robot, "people enroll", name=name))["views"] for name in names]

    assert bench.live(story) == [5, 10, 15, 20, 20]


def test_a_bad_sitting_or_photo_enrols_nobody(bench, photo):
    async def story(robot):
        for colours, problem in (((), "no face"), ((ANA, BO), "more than one face")):
            with pytest.raises(BadInput, match=problem):
                await operate(robot, "people enroll", name="Ana", photo=photo(*colours))
            bench.world.image = picture(*colours)
            with pytest.raises(PotatoError, match="steady view of one face"):
                await operate(robot, "people enroll", name="Ana")
        bench.world.image = picture(ANA)
        asyncio.get_running_loop().call_later(2.5, setattr, bench.world, "image", picture(BO))
        with pytest.raises(PotatoError, match="steady view of one face"):
            await operate(robot, "people enroll", name="Ana")
        assert await operate(robot, "people list") == {"people": []}

    bench.live(story)


@pytest.mark.parametrize("name", ["", "x" * 41, "<|im_start|>", "Ana\0"])
def test_what_cannot_be_a_name(name):
    with pytest.raises(BadInput):
        people.checked_name(name)


@pytest.mark.parametrize("name", ["Zoë", "李明", "प्रिया", "Dr. Anne-Marie O’Neill"])
def test_what_can(name):
    assert people.checked_name(name) == name


def test_without_the_models_the_real_cascade_sees_someone_who_is_never_a_stranger(no_models, data_dir):
    bench = Bench("pi-camera")
    bench.world.image = load_image(data_dir / "faces/a_3_small.jpg")

    async def story(robot):
        await asyncio.sleep(9)
        assert robot.feeling.face_in_view and robot.feeling.now().fear == 0
        assert [check.detail for check in await robot.people.checks()] == [
            "Faces are seen, but not told apart."
        ]
        with pytest.raises(PotatoError, match="face models are not installed"):
            await operate(robot, "people enroll", name="Ana")

    bench.live(story)


def test_a_damaged_model_leaves_the_camera_working_and_fails_doctor(monkeypatch, tmp_path, data_dir):
    (tmp_path / "yunet.onnx").write_bytes(b"cut short")
    monkeypatch.setattr("potato.inference.shelf.find", lambda *arguments: tmp_path / "yunet.onnx")
    bench = Bench("usb-camera")
    bench.world.image = load_image(data_dir / "faces/a_3_small.jpg")

    async def story(robot):
        assert robot.feeling.face_in_view
        assert [check.state for check in await robot.people.checks()] == ["fail"]

    bench.live(story)


def test_the_command_lists_nobody_and_cannot_forget_them():
    assert potato_json("people", "list") == {"people": []}
    done = potato("people", "forget", "Ana", "--yes")
    assert (done.returncode, "Nobody called Ana" in done.stderr) == (2, True)
