import csv

import cv2
import numpy as np
import pytest
from PIL import Image

from hw import faces, recognition
from hw.driver import BadRecording, DeviceError
from hw.images import inspect_image, load_image


def test_the_count_is_right_in_every_photograph_and_the_live_search_agrees(data_dir):
    labels = list(csv.DictReader((data_dir / "faces/labels.csv").read_text().splitlines()))
    assert labels
    for label in labels:
        path = data_dir / "faces" / label["file"]
        assert len(inspect_image(path).faces) == int(label["faces"]), path.name
        assert len(faces.Haar().find(load_image(path))) == int(label["faces"]), path.name


def tilted(photo):
    height, width = photo.shape[:2]
    return cv2.warpAffine(photo, cv2.getRotationMatrix2D((width / 2, height / 2), 35, 0.9), (width, height))


def cut_by_the_edge(photo):
    x, _, width, _ = faces.Haar().find(photo)[0]
    return photo[:, round(x + 0.3 * width) :]


@pytest.mark.parametrize("spoil", [tilted, cut_by_the_edge, lambda photo: photo // 7])
def test_a_face_is_found_in_a_poor_photograph(data_dir, spoil):
    assert faces.Haar().count_in_photo(spoil(load_image(data_dir / "faces/a_3_small.jpg"))) == 1


def test_a_phones_sideways_photo_is_turned_as_its_exif_says(data_dir, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(data_dir / "faces/a_3_small.jpg").rotate(90, expand=True).save(tmp_path / "p.jpg", exif=exif)
    assert len(inspect_image(tmp_path / "p.jpg").faces) == 1


@pytest.mark.parametrize(
    ("mode", "size", "colour", "brightness"),
    [("L", (1, 1), 0, 0), ("RGBA", (3000, 1), "white", 1), ("I;16", (40, 40), 32768, 0.5)],
)
def test_brightness_runs_from_0_to_1_in_any_shape_and_depth(tmp_path, mode, size, colour, brightness):
    Image.new(mode, size, colour).save(tmp_path / "plain.png")
    sight = inspect_image(tmp_path / "plain.png")
    assert (sight.faces, sight.brightness) == ((), pytest.approx(brightness, abs=0.01))


def test_files_that_are_no_picture_say_why(tmp_path):
    path = tmp_path / "photo.png"
    Image.new("1", (9000, 9000)).save(path)
    with pytest.raises(BadRecording, match="over 64 megapixels"):
        load_image(path)
    Image.effect_noise((99, 99), 50).save(path)
    for content in (path.read_bytes()[:999], b"not a picture", b""):
        path.write_bytes(content)
        with pytest.raises(BadRecording, match="not a picture, or is damaged"):
            load_image(path)


@pytest.mark.parametrize("model", [faces.YuNet, recognition.SFace])
def test_a_damaged_model_is_named(tmp_path, model):
    (tmp_path / "face.onnx").write_bytes(b"cut short")
    with pytest.raises(DeviceError, match=r"cannot load face\.onnx"):
        model(tmp_path / "face.onnx")


def test_a_still_scene_is_searched_far_less_often_than_a_changing_one(monkeypatch):
    searches = []
    monkeypatch.setattr(faces.Haar, "find", lambda self, frame: searches.append(frame) or [])
    watcher, noise = recognition.Watcher(None, None), np.random.default_rng(0)
    for second in range(60):
        watcher.look(noise.integers(120, 130, (240, 320, 3), np.uint8), second, ())
    assert len(searches) == 6
    for second in range(60, 120):
        frame = np.full((240, 320, 3), 125, np.uint8)
        frame[100:140, 4 * second - 240 : 4 * second - 200] = 40
        watcher.look(frame, second, ())
    assert len(searches) == 6 + 30
