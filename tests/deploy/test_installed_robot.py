"""The installer, run for real under a temporary root, and what an owner can then do over ssh."""

import json
import os
import re
import subprocess
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.deploy.machine import CMDLINE_TXT, CONFIG_TXT, PEOPLE

# A version that migrates the store past what the old one will open, and then cannot start.
BROKEN = """
_main = main

def main():
    if sys.argv[1:] == ["run"]:
        import apsw
        apsw.Connection(str(context.Paths.find().store)).execute("PRAGMA user_version = 9999")
        sys.exit("This version is broken.")
    _main()
"""


def everything_in(root):
    return {
        path: (info.st_mode, info.st_uid, info.st_size, info.st_mtime_ns)
        for path in root.rglob("*")
        if not path.is_dir() and (info := path.lstat())
    }


def unpacked(wheel, folder):
    zipfile.ZipFile(wheel).extractall(folder)
    (folder / "deploy/install.sh").chmod(0o755)
    return folder / "deploy/install.sh"


def test_it_leaves_a_service_that_starts_at_boot_with_its_groups_and_buses(machine):
    root = machine.root
    for wanted in ("multi-user.target.wants/potato.service", "paths.target.wants/potato-poweroff.path"):
        assert (machine.layout.units / wanted).is_symlink()
    program = re.search(r"^ExecStart=/(\S+)", (machine.layout.units / "potato.service").read_text(), re.M)[1]
    assert os.access(root / program, os.X_OK)
    groups = machine.run("ana", "id", "-Gn", "potato").stdout.split()
    assert {"audio", "dialout", "gpio", "i2c", "video"} <= set(groups)
    assert "dtparam=i2c_arm=on" in (root / "boot/firmware/config.txt").read_text()
    assert 'profile = "small"' in machine.layout.config.read_text()
    assert "Reboot" in machine.first_install.stderr
    assert subprocess.run(["visudo", "-cqf", root / "etc/sudoers.d/potato"]).returncode == 0


def test_every_module_imports_with_the_declared_dependencies_alone(machine):
    script = """
import importlib, pkgutil, firmware_bridge, hw, potato
for package in (firmware_bridge, hw, potato):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        try:
            module.name.endswith("__main__") or importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            assert error.name == "matplotlib", f"{module.name} needs {error.name}"  # an extra
"""
    done = machine.run("bo", machine.layout.current / "bin/python", "-c", script)
    assert done.returncode == 0, done.stderr


def test_a_second_run_changes_nothing(machine):
    before = everything_in(machine.root)
    again = machine.install()
    assert again.returncode == 0 and "already installed" in again.stderr and "Reboot" not in again.stderr
    after = everything_in(machine.root)
    assert [path for path in before | after if before.get(path) != after.get(path)] == []


@pytest.mark.parametrize("running", [False, True])
def test_a_plain_command_reaches_the_one_robot_and_the_owners_files(machine, running):
    home, text = machine.home("ana"), f"The key is under pot {running:d}."
    with machine.running() if running else nullcontext():
        assert machine.potato("ana", "status")["running"] is running
        machine.potato("root", "memory", "add", text)
        assert text in machine.memories()

        (home / "stick").mkdir(exist_ok=True)
        os.chown(home / "stick", PEOPLE["ana"], PEOPLE["ana"])
        (copy,) = machine.potato("ana", "backup", "--to=stick")["copies"]
        machine.potato("ana", "reset", "--yes")
        assert text not in machine.memories()
        assert machine.potato("ana", "restore", os.path.relpath(copy, home), "--yes")["restored"] == copy
        assert text in machine.memories()

    assert Path(copy).parent == home / "stick"
    assert (Path(copy).stat().st_uid, Path(copy).stat().st_mode & 0o777) == (PEOPLE["ana"], 0o600)
    assert not list((machine.root / "home").rglob("store.db"))
    assert {path.lstat().st_uid for path in machine.layout.home.rglob("*")} == {
        machine.layout.home.stat().st_uid
    }
    assert everything_in(machine.layout.private) == {}


def test_a_bug_report_lands_where_the_owner_stands(machine):
    done = machine.run("ana", "potato", "doctor", "--bundle")
    report = machine.home("ana") / "potato-report.json"
    assert str(report) in done.stdout
    assert json.loads(report.read_text())["checks"]


def test_a_recording_lands_there_too_and_never_replaces_one(machine):
    with machine.running():
        machine.potato("ana", "rig", "record", "--for", "1s")
    assert "[[step]]" in (machine.home("ana") / "recording.toml").read_text()
    again = machine.run("ana", "potato", "rig", "record")
    assert again.returncode == 2 and f"{machine.home('ana')}/recording.toml exists" in again.stderr


def test_a_mistyped_folder_is_named_in_the_owners_terms(machine):
    done = machine.run("ana", "potato", "memory", "export", "nowhere/all.json")
    assert done.returncode == 2 and f"{machine.home('ana')}/nowhere" in done.stderr


def test_nobody_else_reads_the_store_or_talks_to_the_robot(machine):
    machine.potato("ana", "backup")
    secrets = [path for path in machine.layout.agents.rglob("*") if path.is_file()]
    assert len(secrets) > 1
    done = machine.run("bo", "cat", *secrets)
    assert done.stdout == "" and done.stderr.count("Permission denied") == len(secrets)
    refused = machine.run("bo", "potato", "memory", "list")
    assert refused.returncode == 1 and refused.stdout == ""
    assert machine.run("ana", "sudo", "-n", "true").returncode == 1


def test_bash_completes_commands(machine):
    script = machine.root / "usr/local/share/bash-completion/completions/potato"
    line = f". {script}; COMP_WORDS=(potato sta); COMP_CWORD=1; _potato_completion potato; echo $COMPREPLY"
    assert machine.run("bo", "bash", "-c", line).stdout.split() == ["status"]


def test_an_update_backs_up_first_and_keeps_the_memories(machine, wheel, tmp_path):
    machine.potato("ana", "memory", "add", "Before the update.")
    old, backups = machine.layout.current.resolve(), machine.potato("ana", "backup", "--list")["backups"]
    done = machine.install(installer=unpacked(wheel, tmp_path))
    assert done.returncode == 0, done.stderr
    assert list(machine.layout.releases.iterdir()) == [machine.layout.current.resolve()] != [old]
    assert machine.potato("ana", "backup", "--list")["backups"][0] not in backups
    assert "Before the update." in machine.memories()
    assert everything_in(machine.layout.private) == {}


def test_an_update_that_never_becomes_ready_is_rolled_back_store_and_all(machine, wheel, tmp_path):
    machine.potato("ana", "memory", "add", "Before the bad update.")
    installer, unit = unpacked(wheel, tmp_path), machine.layout.units / "potato.service"
    for name, more in {"potato/cli/main.py": BROKEN, "deploy/systemd/potato.service": "# new\n"}.items():
        with (tmp_path / name).open("a") as file:
            file.write(more)
    old, old_unit = machine.layout.current.resolve(), unit.read_bytes()
    done = machine.install(installer=installer)
    assert done.returncode == 1 and "is broken" in done.stderr and "earlier version is back" in done.stderr
    assert list(machine.layout.releases.iterdir()) == [machine.layout.current.resolve()] == [old]
    assert unit.read_bytes() == old_unit
    assert "Before the bad update." in machine.memories()


def test_an_uninstall_keeps_the_memories_for_the_next_install(machine):
    machine.potato("ana", "memory", "add", "Before the uninstall.")
    root = machine.root
    assert machine.install("--uninstall").returncode == 0
    left = {str(path.relative_to(root)) for path in everything_in(root) if "potato" in path.name}
    assert {name for name in left if not name.startswith(("var/lib/potato/", "home/"))} == set()
    assert not machine.layout.program.exists() and machine.layout.config.exists()
    assert (root / "boot/firmware/config.txt").read_bytes() == CONFIG_TXT
    assert (root / "boot/firmware/cmdline.txt").read_bytes() == CMDLINE_TXT
    assert machine.install("--uninstall").returncode == 0

    assert machine.install("--owner", "ana").returncode == 0
    assert "Before the uninstall." in machine.memories()
