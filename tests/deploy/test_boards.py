"""What the installer does differently on each board."""

import subprocess

import pytest

from deploy import boot, llama
from deploy.board import Board, find_board
from deploy.steps import SetupError, Steps
from tests.deploy.machine import CMDLINE_TXT, INSTALLER, JETSON, PI_4, PI_5, board_root, fill


def plan(root, *arguments):
    return subprocess.run(
        [INSTALLER, "--dry-run", "--root", root, *arguments], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("compatible", "steps"),
    [(PI_5, ["Raspberry Pi 5", "config.txt", "cmdline.txt"]), (JETSON, ["jetson.conf", "mask nvgetty"])],
)
def test_a_dry_run_shows_the_boards_steps_and_changes_nothing(tmp_path, compatible, steps):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    board_root(tmp_path, compatible)
    before, done = contents(), plan(tmp_path)
    assert done.returncode == 0, done.stderr
    assert [step for step in [*steps, "potato.service", "models pull"] if step not in done.stderr] == []
    assert plan(tmp_path, "--uninstall").returncode == 0
    assert contents() == before


@pytest.mark.parametrize("name", ["ana, ALL", "ALL", ""])
def test_only_a_login_name_goes_into_the_sudo_rule(tmp_path, name):
    done = plan(tmp_path, "--owner", name)
    assert done.returncode == 2 and "not a login name" in done.stderr


@pytest.mark.parametrize(("compatible", "uart"), [(PI_4, "enable_uart=1"), (PI_5, "dtparam=uart0=on")])
def test_the_buses_are_turned_on_once_and_for_all_models(tmp_path, compatible, uart):
    board, folder = find_board(board_root(tmp_path, compatible)), tmp_path / "boot/firmware"
    assert boot.enable_buses(Steps(), tmp_path, board)
    assert not boot.enable_buses(Steps(), tmp_path, board)
    last_section = (folder / "config.txt").read_text().rpartition("[")[2].splitlines()
    assert last_section[:3] == ["all]", "dtparam=i2c_arm=on", uart]
    assert (folder / "cmdline.txt").read_text() == "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"


@pytest.mark.parametrize("config", [b"\xef\xbb\xbf# caf\xe9\r\narm_boost=1\r\n", b"arm_boost=1"])
def test_the_owners_own_lines_survive_an_install_and_an_uninstall(tmp_path, config):
    fill(tmp_path, {"boot/config.txt": config, "boot/cmdline.txt": CMDLINE_TXT})
    boot.enable_buses(Steps(), tmp_path, Board.OLDER_PI)
    with (tmp_path / "boot/config.txt").open("ab") as file:
        file.write(b"gpu_mem=16\n")
    boot.undo(Steps(), tmp_path)
    assert (tmp_path / "boot/config.txt").read_bytes().splitlines() == [*config.splitlines(), b"gpu_mem=16"]
    assert (tmp_path / "boot/cmdline.txt").read_bytes() == CMDLINE_TXT


def test_only_a_jetson_with_the_toolkit_builds_for_cuda(tmp_path):
    nvcc = tmp_path / "nvcc"
    assert "CUDA" not in llama.flags_for(Board.JETSON, nvcc)
    nvcc.touch()
    assert "-DGGML_CUDA=ON" in llama.flags_for(Board.JETSON, nvcc)
    assert "CUDA" not in llama.flags_for(Board.PI_5, nvcc)


def test_a_wheel_is_never_reused_for_another_processor_version_or_flags(tmp_path):
    pi_4 = llama.processor("BogoMIPS : 108.00\nFeatures : fp asimd crc32\nCPU part : 0xd08\n")
    pi_5 = llama.processor("BogoMIPS : 108.00\nFeatures : fp asimd crc32 asimddp\nCPU part : 0xd0b\n")
    assert pi_4 == llama.processor("BogoMIPS : 54.00\nFeatures : fp asimd crc32\nCPU part : 0xd08\n" * 4)
    builds = [("1", "-A", pi_4), ("1", "-A", pi_5), ("2", "-A", pi_4), ("1", "-B", pi_4)]
    assert len({llama.Build(*build).folder(tmp_path) for build in builds}) == len(builds)


@pytest.mark.parametrize("code", [0, 1])
def test_only_a_finished_compile_is_cached(tmp_path, capsys, code):
    pip = tmp_path / "python"
    pip.write_text(
        '#!/bin/sh\nwhile [ "$1" != -w ]; do shift; done\n'
        f'echo "  [1/2] Building"; echo "$CMAKE_ARGS $3" > "$2/llama.whl"; exit {code}\n'
    )
    pip.chmod(0o755)
    build = llama.Build("1.2", "-DFLAG", "some processor")
    if code:
        with pytest.raises(SetupError, match=r"did not compile.*\.log"):
            llama.compile_wheel(Steps(), build, pip, tmp_path)
        assert build.cached(tmp_path) is None
    else:
        assert llama.compile_wheel(Steps(), build, pip, tmp_path) == build.cached(tmp_path)
        assert build.cached(tmp_path).read_text() == "-DFLAG llama-cpp-python==1.2\n"
    assert "[1/2]" in capsys.readouterr().err
