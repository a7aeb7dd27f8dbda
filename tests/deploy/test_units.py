import json
import os
import subprocess

import pytest

from deploy.service import Systemd
from deploy.source import SYSTEMD
from deploy.steps import SetupError, Steps
from deploy.system_files import UNITS


@pytest.fixture(params=["pi", "jetson"])
def units(request, tmp_path):
    """systemd-analyze wants the program to exist."""
    for name in UNITS:
        (tmp_path / name).write_text(
            (SYSTEMD / name).read_text().replace("/opt/potato/current/bin/potato", "/bin/true")
        )
    if request.param == "jetson":
        (tmp_path / "potato.service.d").mkdir()
        (tmp_path / "potato.service.d/jetson.conf").write_text((SYSTEMD / "jetson.conf").read_text())
    return tmp_path


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def verify(units):
    return analyze("verify", "--man=no", "--recursive-errors=no", *(units / name for name in UNITS))


def test_systemd_accepts_every_line_and_would_notice_a_misspelt_one(units):
    done = verify(units)
    assert done.returncode == 0 and "potato" not in done.stderr, done.stderr
    unit = units / "potato.service"
    unit.write_text(unit.read_text().replace("WatchdogSec", "WatchdogSecs"))
    assert verify(units).returncode != 0


def test_the_service_is_hardened_and_still_sees_its_devices(units):
    done = analyze("security", "--offline=true", "--threshold=50", "--json=short", units / "potato.service")
    assert done.returncode == 0, done.stderr
    rows = {row["json_field"]: row for row in json.loads(done.stdout)}
    for hides_devices in ("PrivateDevices", "ProtectClock", "PrivateUsers", "DeviceAllow"):
        assert rows[hides_devices]["set"] is False
    assert "no device ACL" in rows["DeviceAllow"]["description"]


@pytest.mark.parametrize(
    ("answers", "problem"),
    [
        ("*ActiveState*) echo active;; *MainPID*) echo 7;;", None),
        ("start*) exit 1;;", "did not become ready"),
        ("*ActiveState*) echo activating;; *MainPID*) echo 0;;", "then died"),
        ("*ActiveState*) echo active;; *MainPID*) echo $$;;", "then died"),
    ],
)
def test_a_start_counts_only_if_the_same_process_stays_up(tmp_path, monkeypatch, answers, problem):
    systemctl = tmp_path / "systemctl"
    systemctl.write_text(f'#!/bin/sh\necho "$*" >> {tmp_path}/asked\ncase "$*" in {answers} esac\n')
    systemctl.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    if problem:
        with pytest.raises(SetupError, match=problem):
            Systemd(Steps()).start(settle_s=0)
    else:
        Systemd(Steps()).start(settle_s=0)
    assert (tmp_path / "asked").read_text().startswith("daemon-reload\nstart potato.service")
