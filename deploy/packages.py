"""The Debian packages that Potato needs."""

import os
import shutil
import subprocess
from collections.abc import Sequence

from deploy.steps import SetupError, Steps, say

TO_RUN = ("build-essential", "ca-certificates", "libportaudio2", "python3-venv")
TO_SERVE = (*TO_RUN, "sudo", "systemd", "udev")
TO_BUILD_LGPIO = ("liblgpio-dev", "python3-dev", "swig")
TO_TEST = (*TO_SERVE, "avr-libc", "chromium", "gcc-avr", "git", "libelf-dev", "libsimavr-dev", "shellcheck")


def missing(names: Sequence[str]) -> list[str]:
    query = ["dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *names]
    known = subprocess.run(query, capture_output=True, text=True).stdout.splitlines()
    return [name for name in names if f"{name} installed" not in known]


def install_missing(steps: Steps, names: Sequence[str]) -> None:
    if not shutil.which("apt-get"):
        say(f"This system has no apt. It needs its own equivalents of: {' '.join(names)}")
        return
    wanted = missing(names)
    if not wanted:
        return
    steps.begin(f"Installing system packages: {' '.join(wanted)}")
    sudo = ["sudo"] if os.geteuid() else []
    if sudo and not shutil.which("sudo"):
        raise SetupError(f"There is no sudo here. As root, run: apt-get install {' '.join(wanted)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", "-o", "DPkg::Lock::Timeout=300"]
    try:
        steps.run(*apt, "update")
    except SetupError:
        say("Some package lists could not be updated. Trying with those at hand.")
    steps.run(*apt, "install", "--yes", "--no-install-recommends", *wanted)
