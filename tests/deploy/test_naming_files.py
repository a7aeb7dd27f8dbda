"""Which words of a command line the launcher takes for the caller's files."""

from pathlib import Path

import pytest

from deploy.handover import named_files
from deploy.launcher import runs_as_caller
from deploy.layout import Layout


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("say notes.txt", []),
        ("speak out.wav --out out.wav", [(3, "out.wav")]),
        ("--agent demo memory import a.json --json", [(4, "a.json")]),
        ("backup --to=stick", [(1, "stick")]),
        ("doctor --bundle --json", [(1, "potato-report.json")]),
        ("rig record --for 5s", [(4, "recording.toml"), (None, "recording-motion")]),
        ("run --rig dropped", []),
        ("restore /var/lib/potato/agents/potato/backups/one.db", []),
        ("restore", []),
        ("restore --nonsense a.db", []),
    ],
)
def test_only_file_parameters_are_carried(tmp_path, monkeypatch, line, files):
    monkeypatch.chdir(tmp_path)
    found = named_files(line.split(), Layout(Path("/")))
    assert [(file.position, file.path) for file in found] == [(at, tmp_path / name) for at, name in files]


def test_whatever_opens_the_store_runs_as_the_robots_user(monkeypatch):
    monkeypatch.delenv("POTATO_HOME")
    for line in ("status", "--agent sense status", "say sense", "rig record", "models pull", "run"):
        assert not runs_as_caller(line.split())
    for line in ("", "sense a.csv", "--json --agent=demo rig run dropped", "memory --help"):
        assert runs_as_caller(line.split())
