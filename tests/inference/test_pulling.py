"""`potato models pull` against a stand-in for the hub."""

import hashlib
import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from potato.cli.main import run
from potato.core.config.models import ModelsConfig
from potato.core.paths import Paths
from potato.inference import shelf
from potato.inference.catalogue import EMBEDDER, LLMS, Role, chosen
from tests.inference import toy

SMALL = ModelsConfig(profile="small")
LLM_URL = f"/{LLMS['small'].repo}/resolve/main/{LLMS['small'].files[0]}"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append((self.command, self.path, self.headers["Range"]))
        data = self.server.files.get(self.path)
        start = int((self.headers["Range"] or "bytes=0-")[6:-1])
        self.send_response(403 if data is None else 206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(data or b"").hexdigest()}"')
        self.send_header("Content-Length", str(len(data or b"") - start))
        self.end_headers()
        return (data or b"")[start:]

    def do_GET(self):
        self.wfile.write(self.server.garble(self.do_HEAD()))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        required = [chosen(role, SMALL) for role in Role if not chosen(role, SMALL).optional]
        server.files = {f"/{m.repo}/resolve/main/{f}": f.encode() * 500 for m in required for f in m.files}
        server.asked, server.garble = [], bytes
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")
        monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path / "models"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def models(capsys):
    def command(*arguments):
        code = run(["models", *arguments, "--json"])
        result = json.loads(capsys.readouterr().out)
        return code, {model["role"]: model for model in result.get("models", ())} or result

    return command


def llm_path():
    return shelf.locate(Role.LLM, SMALL, Paths.find().models)


def test_a_pull_succeeds_without_the_face_models_and_a_second_uses_no_network(hub, models):
    assert models("list")[1]["llm"]["state"] == "missing"
    code, pulled = models("pull")
    assert code == 0
    assert {role for role, m in pulled.items() if m["state"] != "ready"} == {
        "face_detector",
        "face_recogniser",
    }
    assert llm_path().read_bytes() == hub.files[LLM_URL]
    hub.asked.clear()
    assert models("pull")[1]["llm"]["done"] == "kept"
    assert hub.asked == []


def test_a_broken_off_download_goes_on_from_where_it_stopped(hub, models):
    data, scratch = hub.files[LLM_URL], Paths.find().models / f"{LLMS['small'].name}.partial"
    scratch.mkdir(parents=True)
    (scratch / f"{hashlib.sha256(data).hexdigest()}-{LLMS['small'].files[0]}").write_bytes(data[:1000])
    assert models("pull")[0] == 0
    assert ("GET", LLM_URL, "bytes=1000-") in hub.asked
    assert llm_path().read_bytes() == data


def test_a_download_with_the_wrong_checksum_is_not_kept(hub, models):
    hub.garble = lambda data: data[::-1]
    code, result = models("pull")
    assert code == 1 and "wrong checksum" in result["error"]
    hub.garble = bytes
    assert models("pull")[0] == 0
    assert llm_path().read_bytes() == hub.files[LLM_URL]


def test_a_refused_gguf_is_converted_from_safetensors_which_are_then_deleted(hub, models, toy_model):
    del hub.files[LLM_URL]
    hub.files |= {f"/{LLMS['small'].recipe.repo}/resolve/main/{n}": d for n, d in toy.repository().items()}
    assert models("pull")[1]["llm"]["done"] == "converted"
    assert llm_path().read_bytes() == toy_model.read_bytes()
    assert not list(Paths.find().models.parent.rglob("*safetensors*"))


def test_a_truncated_model_is_named_and_replaced(hub, models):
    models("pull")
    os.truncate(llm_path(), 100)
    with pytest.raises(shelf.ModelDamaged, match="truncated: it has 100 bytes"):
        llm_path()
    assert models("list")[1]["llm"]["state"] == "damaged"
    assert models("pull")[1]["llm"]["done"] == "downloaded"


def test_verify_finds_bit_rot_that_leaves_size_and_date_alone(hub, models):
    models("pull")
    path, before = llm_path(), llm_path().stat()
    path.write_bytes(path.read_bytes()[::-1])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert models("pull", "--verify")[1]["llm"]["done"] == "downloaded"
    assert path.read_bytes() == hub.files[LLM_URL]


def test_a_copy_in_the_hugging_face_cache_is_used_and_left_there(hub, models):
    data = hub.files.pop(f"/{EMBEDDER.repo}/resolve/main/tokenizer.json")
    repo = Paths.find().models.parent / "hub cache" / f"models--{EMBEDDER.repo.replace('/', '--')}"
    blob = repo / "blobs" / hashlib.sha1(b"blob %d\0%s" % (len(data), data)).hexdigest()
    for folder in (blob.parent, repo / "refs", repo / "snapshots/abc"):
        folder.mkdir(parents=True)
    blob.write_bytes(data)
    (repo / "refs/main").write_text("abc")
    (repo / "snapshots/abc/tokenizer.json").symlink_to(blob)
    assert models("pull")[1]["embedder"]["state"] == "ready"
    assert blob.read_bytes() == data


def test_a_full_disk_is_named_before_anything_is_downloaded(hub, models, monkeypatch):
    usage = shutil.disk_usage("/")._replace(free=10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    code, result = models("pull")
    assert code == 1 and "disk is too full" in result["error"]
    assert all(method == "HEAD" for method, _, _ in hub.asked)


def test_a_hub_that_does_not_answer_is_a_short_error(hub, models, monkeypatch):
    monkeypatch.setattr(Hub, "do_HEAD", lambda handler: None)  # it hangs up
    code, result = models("pull")
    assert code == 1 and "Cannot reach" in result["error"] and "network" in result["hint"]


@pytest.mark.parametrize(
    ("key", "value", "code", "cause"),
    [("VOICE", "john", 2, "not a Piper voice"), ("LLM", "/no/such.gguf", 1, "not a file")],
)
def test_a_wrong_model_setting_is_named(hub, models, monkeypatch, key, value, code, cause):
    monkeypatch.setenv(f"POTATO_MODELS__{key}", value)
    ended, result = models("pull")
    assert ended == code and cause in result["error"]
