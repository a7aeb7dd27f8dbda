"""One file from the Hugging Face Hub, resumed and verified."""

import hashlib
import shutil
from pathlib import Path, PurePosixPath
from typing import Any, cast

import httpx2
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from potato.core.errors import PotatoError
from potato.inference.pulling import progress

_AGAIN = "Run `potato models pull` again: it goes on from where it stopped."


class Refused(PotatoError):
    """The hub answered, and will not give this file."""


class Unreachable(PotatoError):
    """The hub did not answer."""


def cached(repo: str, file: str) -> Path | None:
    """A sound copy that another program has left in the Hugging Face cache, where blobs are named by hash."""
    found = try_to_load_from_cache(repo, file)
    if not isinstance(found, str):
        return None
    blob = Path(found).resolve()
    return blob if _matches(blob, blob.name) else None


def fetch(repo: str, file: str, scratch: Path) -> Path:
    """The file's path, in `scratch` unless the cache has it.

    `hf_hub_download` is not used because it throws a part-finished file away and checks no hash.
    """
    if copy := cached(repo, file):
        return copy
    url = hf_hub_url(repo, file)
    try:
        about = get_hf_file_metadata(url)
        if not about.etag or not about.etag.isalnum() or about.size is None:
            raise Unreachable(f"{constants.ENDPOINT} did not answer as a model hub does.", _AGAIN)
        partial = scratch / f"{about.etag}-{PurePosixPath(file).name}"
        _download(url, partial, about.size, PurePosixPath(file).name)
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status in (401, 403, 404):
            raise Refused(
                f"The hub refuses {repo}/{file} (HTTP {status}).", "Check the model's name."
            ) from None
        raise Unreachable(f"The hub answered HTTP {status} for {repo}/{file}.", _AGAIN) from None
    except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
        raise Unreachable(
            f"Cannot reach {constants.ENDPOINT}: {error}", f"Check the network. {_AGAIN}"
        ) from None
    if not _matches(partial, about.etag):
        partial.unlink()
        raise PotatoError(
            f"{repo}/{file} arrived with the wrong checksum.", "Run `potato models pull` again."
        )
    return partial


def need_room(folder: Path, bytes_needed: int, what: str) -> None:
    if (free := shutil.disk_usage(folder).free) < bytes_needed:
        raise PotatoError(
            f"The disk is too full for {what}: it needs {bytes_needed / 1e6:,.0f} MB, "
            f"and {free / 1e6:,.0f} MB are free.",
            "Make room, or point POTATO_MODELS_DIR at a larger disk.",
        )


def _download(url: str, partial: Path, size: int, label: str) -> None:
    with partial.open("ab") as out:
        if (have := out.tell()) < size:
            need_room(partial.parent, size - have, label)
            headers = build_hf_headers()
            http_get(
                url,
                out,
                resume_size=have,
                headers=headers,
                expected_size=size,
                displayed_filename=label,
                tqdm_class=cast(Any, progress.bar),
            )


def _matches(path: Path, etag: str) -> bool:
    """A large file's etag is its SHA-256, and a small one's is its Git object id."""
    digest = hashlib.sha256() if len(etag) == 64 else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest() == etag
