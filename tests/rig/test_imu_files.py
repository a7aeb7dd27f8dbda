import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw.readings import Motion
from potato.core.errors import BadInput
from potato.rig import imu_file
from potato.rig.imu_file import read_imu

HEADER = "t,ax,ay,az"
ROWS = ["0.00,-0.5,0.25,9.8", "0.01,-0.75,0.5,9.7", "0.02,1.5,0,9.9"]
CLEAN = "\n".join([HEADER, *ROWS, ""])
SAMPLES = [Motion(0, (-0.5, 0.25, 9.8)), Motion(0.01, (-0.75, 0.5, 9.7)), Motion(0.02, (1.5, 0, 9.9))]

SAVED_AS = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": re.sub(r"[^,\n]+", lambda cell: f'"{cell[0].replace(".", ",")}"', CLEAN),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "upper case and padding": CLEAN.upper().replace(",", ", "),
    "a title": 'Drop test; "kitchen, 3 May\n\n' + CLEAN,
    "blank rows and a comment": CLEAN.replace("\n", "\n\n,,,\n# mark\n"),
    "a row of units": CLEAN.replace("az\n", "az\ns,m/s2,m/s2,m/s2\n"),
    "a logger's names": CLEAN.replace(HEADER, "# Time (s),Acceleration x (m/s^2),accel_y,AccZ [m/s²]"),
    "other columns": "\n".join(
        f"{first},{line},x" for first, line in zip("n123", [HEADER, *ROWS], strict=True)
    ),
    "another order": "\n".join(",".join(line.split(",")[::-1]) for line in [HEADER, *ROWS]),
    "typographic minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "a last row cut short": CLEAN + "0.03,1.",
}


def read(folder, content, **units):
    path = folder / "log.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_imu(path, **units)


def table(step, gravity):
    return "\n".join([HEADER, *(f"{step * i},0,0,{gravity}" for i in range(30))])


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name):
    assert read(tmp_path, SAVED_AS[name]) == SAMPLES


def test_a_gyroscope_is_read_where_there_is_one(tmp_path):
    samples = read(tmp_path, f"{HEADER},gx,gy,gz\n{ROWS[0]},1,2,3\n{ROWS[1]},,,\n")
    assert [sample.gyro_rad_s for sample in samples] == [(1, 2, 3), None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("\n".join(ROWS), "no header"),
        (HEADER, "fewer than two"),
        (CLEAN.replace("az", "q"), "no column az"),
        (CLEAN.replace("az", "az,accel_z"), "two columns for az"),
        (CLEAN.replace("9.7", "nan"), "line 3: az is 'nan'"),
        (CLEAN.replace("0.01", "#REF!"), "line 3: t is '#REF!'"),
        (CLEAN.replace("9.7", ""), "line 3: az is empty"),
        (CLEAN.replace(".", ","), "line 2 has more values"),
        (CLEAN.replace("0.02", "0.005"), "line 4: time goes back"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN + "1" * 200_000, "not a table"),
        (table(0.01, 1.01), "look like g.*--accel-unit g"),
        (table(0.01, 16384), "raw counts"),
        (table(0.01, 0.02), "gravity included"),
        (table(10, 9.8), "look like milliseconds.*--time-unit ms"),
        (table(10_000, 9.8), "look like microseconds"),
        (table(0.25, 9.8), "0.25 s apart"),
    ],
    ids=lambda value: value if len(value) < 40 and "\n" not in str(value) else "",
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(BadInput) as refusal:
        read(tmp_path, content)
    assert re.search(cause, f"{refusal.value} {refusal.value.hint}")


def test_units_are_converted_on_request_and_a_needless_request_is_refused(tmp_path):
    assert read(tmp_path, table(10, 1), accel_unit="g", time_unit="ms")[1] == Motion(0.01, (0, 0, 9.80665))
    with pytest.raises(BadInput, match="look like m/s²"):
        read(tmp_path, CLEAN, accel_unit="g")
    with pytest.raises(BadInput, match="look like seconds"):
        read(tmp_path, CLEAN, time_unit="ms")


def test_a_missing_or_oversized_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(BadInput, match="No such file"):
        read_imu(tmp_path / "absent.csv")
    monkeypatch.setattr(imu_file, "MAX_BYTES", 10)
    with pytest.raises(BadInput, match="is over"):
        read(tmp_path, CLEAN)


@given(at=st.integers(0, len(CLEAN)), damage=st.text(',;."\n\r\0-e9 #t', max_size=6))
def test_a_damaged_file_gives_ordered_samples_or_a_message(tmp_path_factory, at, damage):
    try:
        times = [
            sample.t for sample in read(tmp_path_factory.getbasetemp(), CLEAN[:at] + damage + CLEAN[at:])
        ]
    except BadInput as refusal:
        assert "log.csv" in str(refusal)
    else:
        assert times == sorted(times)
