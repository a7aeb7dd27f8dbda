"""Bring one model onto the shelf."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from potato.core.errors import PotatoError
from potato.inference import shelf
from potato.inference.catalogue import Model, Recipe
from potato.inference.pulling import hub, progress, smollm, whisper

Tell = Callable[[str], None]


def pull(model: Model, folder: Path, tell: Tell, *, verify: bool = False) -> str:
    """Returns what was done: kept, downloaded or converted. A model that is kept costs no connection."""
    if _sound(model, folder, tell, verify):
        return "kept"
    scratch = folder / f"{model.name}.partial"
    try:
        with _lock(folder / f"{model.name}.lock", tell):
            if _sound(model, folder, lambda _: None, verify):  # another pull was at work on it
                return "kept"
            scratch.mkdir(exist_ok=True)
            tell(f"Fetching {model.name}")
            done, files = _obtain(model, scratch, tell)
            shelf.shelve(model, folder, files)
            shutil.rmtree(scratch)  # with the safetensors, which are three times the model's size
    except OSError as error:
        raise PotatoError(
            f"Cannot put {model.name} in {folder}: {error.strerror or error}.",
            "Check the folder's permissions and free space, then run `potato models pull` again.",
        ) from None
    finally:
        if scratch.is_dir() and not any(scratch.iterdir()):
            scratch.rmdir()
    return done


def _sound(model: Model, folder: Path, tell: Tell, verify: bool) -> bool:
    try:
        shelf.verify(model, folder, always=verify)
    except shelf.ModelMissing:
        return False
    except shelf.ModelDamaged as damage:
        tell(str(damage))
        return False
    return True


def _lock(path: Path, tell: Tell) -> FileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
        lock.release()
    except Timeout:
        tell("Waiting for another `potato models pull`")
    return lock


def _obtain(model: Model, scratch: Path, tell: Tell) -> tuple[str, list[Path]]:
    try:
        fetched = [hub.fetch(model.repo, file, scratch) for file in model.files]
    except (hub.Refused, hub.Unreachable) as refusal:
        # A bad connection is no reason to begin a download three times the size.
        refused = isinstance(refusal, hub.Refused)
        if not model.recipe or not (refused or hub.cached(model.recipe.repo, "model.safetensors")):
            raise
        tell(f"{refusal} Converting {model.recipe.repo} instead.")
        return "converted", [_convert(model.recipe, scratch)]
    # A file from the Hugging Face cache belongs to whoever put it there, so it is copied and not moved.
    return "downloaded", [f if f.parent == scratch else Path(shutil.copy(f, scratch)) for f in fetched]


def _convert(recipe: Recipe, scratch: Path) -> Path:
    converter = {"smollm": smollm, "whisper": whisper}[recipe.family]
    source = {file: hub.fetch(recipe.repo, file, scratch) for file in converter.FILES}
    out = scratch / "converted"
    out.unlink(missing_ok=True)
    share = 0.31 if recipe.quantization == "Q4_0" else 0.55  # of the weights' size, at most
    hub.need_room(
        scratch, int(share * source["model.safetensors"].stat().st_size), f"converting {recipe.repo}"
    )
    converter.convert(
        source, recipe.quantization, out, partial(progress.bar, desc="Converting", unit=" tensors")
    )
    return out
