"""The version that this installer came with, whether in a checkout or from a wheel."""

import zipfile
from pathlib import Path

from deploy.environment import Toolbox
from deploy.steps import SetupError

_HERE = Path(__file__).parent
_IN_CHECKOUT = not (_HERE / "systemd").is_dir()
_PACKAGES = ("potato", "hw", "firmware_bridge", "deploy")

# A wheel carries these in this package: a top-level `systemd` would shadow the library of that name.
SYSTEMD = (_HERE.parent if _IN_CHECKOUT else _HERE) / "systemd"
LOCK = SYSTEMD.with_name("requirements.lock")


def wheel(tools: Toolbox, folder: Path, env: dict[str, str]) -> Path:
    """The same bytes for the same source."""
    if not _IN_CHECKOUT:
        return _repack(_HERE.parent, folder)
    tools.uv("build", "--quiet", "--wheel", "--python", ">=3.11", "--out-dir", folder, _HERE.parent, env=env)
    return next(folder.glob("*.whl"), folder / "potato_robot.whl")


def _repack(site: Path, folder: Path) -> Path:
    """The wheel that was unpacked here may be long gone."""
    infos = list(site.glob("potato_robot-*.dist-info"))
    if len(infos) != 1:
        raise SetupError(f"{site} should hold one version of Potato. Unpack the wheel into an empty folder.")
    (info,) = infos
    files = [info / name for name in ("METADATA", "WHEEL", "entry_points.txt")]
    files += [f for name in _PACKAGES for f in (site / name).rglob("*") if f.is_file() and f.suffix != ".pyc"]
    path = folder / f"{info.stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        names = sorted(str(file.relative_to(site)) for file in files)
        for name in names:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (site / name).stat().st_mode << 16
            archive.writestr(entry, (site / name).read_bytes())
        record = f"{info.name}/RECORD"
        archive.writestr(zipfile.ZipInfo(record), "".join(f"{name},,\n" for name in [*names, record]))
    return path
