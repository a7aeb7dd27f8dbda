import json
import os
import pty
import subprocess
import sys
import tomllib

import click
import pytest

from potato.cli import main
from potato.cli.commands.setup import profile_for
from potato.cli.reference import every_command
from tests.support import POTATO, potato, potato_json

MODEL_LIBRARIES = {"llama_cpp", "onnxruntime", "piper", "pywhispercpp", "cv2", "tokenizers", "numpy"}


@pytest.fixture
def cli(capsys):
    """The command in this process: its exit code, output and errors."""

    def run(*arguments):
        code = main.run(list(map(str, arguments)))
        return code, *capsys.readouterr()

    return run


def test_every_command_has_help_and_takes_json(cli):
    commands = dict(every_command())
    assert {"memory search", "rig run", "bench latency"} <= set(commands)
    for name, command in commands.items():
        code, out, _ = cli(*name.split(), "--help")
        assert (code, "--json" in out, bool(command.help)) == (0, True, True), name


@pytest.mark.parametrize("arguments", [["--help"], ["status"]])
def test_quick_commands_load_no_model_library(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *POTATO[1:], *arguments], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, click.__name__ in imported) == (0, True)
    assert not imported & {*MODEL_LIBRARIES, "jinja2"}


def test_a_wrong_call_is_two_lines_and_exit_2(cli):
    code, out, errors = cli("stats", "--json")
    assert (code, set(json.loads(out))) == (2, {"error", "hint"})
    assert "status" in errors
    assert len(errors.splitlines()) == 2


def test_a_destructive_command_without_a_terminal_needs_yes():
    potato_json("memory", "add", "Keep this.")
    refused = potato("reset")
    assert (refused.returncode, "--yes" in refused.stderr) == (2, True)
    assert len(potato_json("memory", "list")["memories"]) == 1


def test_identities_have_separate_stores(cli):
    assert cli("--agent", "spud", "memory", "add", "Only Spud knows this.")[0] == 0
    assert "Only Spud" in cli("memory", "list", "--agent", "Spud")[1]
    assert "Only Spud" not in cli("memory", "list")[1]
    assert cli("status", "--agent", "../up")[0] == 2


def test_stored_text_cannot_drive_the_terminal(cli):
    cli("memory", "add", "A \x1b]0;title\x07 note.")
    shown = cli("memory", "list")[1]
    assert "note" in shown
    assert "\x1b" not in shown


def test_the_shell_completes_commands_and_subcommands():
    def completions(words):
        env = {"_POTATO_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
        return subprocess.run(POTATO, env=os.environ | env, capture_output=True, text=True).stdout.split()

    assert completions("potato sta") == ["plain,status"]
    assert completions("potato memory se") == ["plain,search"]


def test_watch_in_a_pipe_prints_each_look(cli):
    out = cli("watch", "--count", 2, "--interval", 0.1, "--json")[1]
    assert [json.loads(line)["mood"] for line in out.splitlines()] == ["calm", "calm"]


def test_doctor_names_a_missing_model_and_its_fix(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path))
    code, out, _ = cli("doctor", "--json")
    assert code == 1
    assert any(
        "models pull" in check["fix"] for check in json.loads(out)["checks"] if check["state"] == "fail"
    )


def test_doctor_diagnoses_a_broken_config(cli, paths):
    paths.config.write_text("[modles]")
    code, out, _ = cli("doctor")
    assert (code, "Did you mean models?" in out) == (1, True)


def test_a_bug_report_holds_no_conversation_name_or_place(cli, tmp_path):
    cli("setup", "--owner", "Ingeborg", "--zone", "Europe/Oslo", "--lat", 59.9139, "--lon", 10.7522)
    cli("memory", "add", "My sister is called Maren.")
    cli("doctor", "--bundle", tmp_path / "report.json")
    report = (tmp_path / "report.json").read_text()
    assert json.loads(report)["checks"]
    assert json.loads(report)["status"]["mood"] == "calm"
    assert not [secret for secret in ("Ingeborg", "Oslo", "59.91", "10.75", "Maren") if secret in report]


def test_setup_keeps_the_rest_of_the_file_and_refuses_a_bad_answer(cli, paths):
    paths.config.write_text("\ufeff# mine\r\n[http]\r\nport = 9000\r\n")
    assert cli("setup", "--owner", 'Ana "A" B', "--profile", "small")[0] == 0
    saved = paths.config.read_text()
    assert "# mine" in saved
    assert tomllib.loads(saved) == {
        "http": {"port": 9000},
        "persona": {"owner": 'Ana "A" B'},
        "models": {"profile": "small"},
    }
    assert cli("setup", "--zone", "Atlantis")[0] == 2
    assert paths.config.read_text() == saved


def test_setup_asks_again_after_a_wrong_answer(paths):
    owner, terminal = pty.openpty()
    os.write(owner, b"Spud\nAna\nAtlantis\nEurope/Oslo\n\n\n\nnowhere\n59.9, 10.7\nn\n")
    done = subprocess.run(
        [*POTATO, "setup", "--json"], stdin=terminal, capture_output=True, text=True, timeout=120
    )
    os.close(owner)
    os.close(terminal)
    assert json.loads(done.stdout)["home_set"], done.stderr
    saved = tomllib.loads(paths.config.read_text())
    assert (saved["persona"], saved["time"]) == ({"name": "Spud", "owner": "Ana"}, {"zone": "Europe/Oslo"})


def test_the_profile_follows_the_ram():
    assert [profile_for(gib * 2**30) for gib in (1.8, 3.7)] == ["small", "standard"]
