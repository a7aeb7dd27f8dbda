"""Potato installed as a package, far from the checkout."""

import json
import os
import subprocess
import zipfile
from pathlib import Path

import pytest

from deploy import source
from tests.deploy.machine import llama_wheel, uv

SCENARIO = """
llm = true
[[step]]
at = "0s"
drop = 0.45
[[step]]
at = "2s"
say = "How do you feel, and why?"
expect = { traumas = 1 }
"""


@pytest.fixture(params=["wheel", "git"])
def requirement(request, checkout):
    if request.param == "wheel":
        return request.getfixturevalue("wheel")
    identity = ["-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "All"]):
        subprocess.run(["git", "-C", checkout, *command], check=True)
    return f"git+file://{checkout}"


def test_the_wheel_holds_every_source_file_and_nothing_of_the_tests(wheel, checkout):
    packed = set(zipfile.ZipFile(wheel).namelist())
    files = {str(path.relative_to(checkout)) for path in checkout.rglob("*") if path.is_file()}
    wanted = {name for name in files if name.startswith(("potato/", "hw/", "firmware_bridge/", "deploy/"))}
    wanted |= {f"deploy/{name}" for name in files if name.startswith(("systemd/", "requirements.lock"))}
    assert {name for name in packed if ".dist-info/" not in name} == wanted


@pytest.mark.model
def test_an_installed_package_does_the_main_job_and_can_install_the_service(requirement, tmp_path):
    venv = tmp_path / "venv"
    uv("venv", "--quiet", "--no-project", "--python", ">=3.11", venv)
    uv("pip", "install", "--quiet", "--python", venv, "--constraint", source.LOCK, llama_wheel(), requirement)
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}

    def run(*command, stdin=""):
        done = subprocess.run(command, cwd=tmp_path, env=env, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    potato = venv / "bin/potato"
    (tmp_path / "fall.toml").write_text(SCENARIO)
    lived = run(
        potato, "run", "--rig", "fall.toml", "--audio-out", "heard", stdin="My sister is called Maren.\n"
    )
    assert "terrified" in lived.stdout
    assert len(list((tmp_path / "heard").glob("*.wav"))) >= 3  # a yelp and two replies
    assert "Maren" in json.loads(run(potato, "say", "What is my sister called?", "--json").stdout)["reply"]
    assert json.loads(run(potato, "fears", "--json").stdout)["fears"][0]["trauma"]

    site = Path(
        run(venv / "bin/python", "-c", "import deploy; print(*deploy.__path__)").stdout.strip()
    ).parent
    assert site.is_relative_to(venv)
    assert "potato.service" in run(site / "deploy/install.sh", "--dry-run", "--root", tmp_path).stderr
    run("make", "-C", site / "firmware_bridge/firmware", f"OUT={tmp_path}")
    assert (
        "ordinary-year" in subprocess.run([potato, "rig", "run", "?"], capture_output=True, text=True).stderr
    )
