"""The status, worded for people."""

from typing import Any


def show(status: dict[str, Any]) -> str:
    where = "running" if status["running"] else "not running"
    if status["emulated"]:
        where += " on emulated hardware"
    rows = {
        "Feelings": ", ".join(
            f"{key} {status[key]:.2f}" for key in ("fear", "stress", "distress", "valence")
        ),
        "Because": "; ".join(f"{cause['words']} ({cause['strength']:.2f})" for cause in status["causes"]),
        "Comforts": "; ".join(status["comforts"]),
        "Devices": ", ".join(f"{device['name']} {device['state']}" for device in status["devices"]),
        "Idle jobs": ", ".join(f"{job['name']} {job['state']}" for job in status["jobs"]),
        "Model": status["model"],
        "Time": status["time"] or "not known (see `potato clock set`)",
    }
    lines = [f"{status['name']} is {status['mood']} (identity {status['agent']}, {where})."]
    lines += [f"  {label:<10} {value}" for label, value in rows.items() if value]
    lines += [f"  {'Fault':<10} {f['part']}: {f['problem']} {f['hint']}" for f in status["faults"]]
    lines += [f"To see the one that is running, add `--agent {name}`." for name in status["others_running"]]
    return "\n".join(lines)
