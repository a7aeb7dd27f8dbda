import asyncio
import json
import re
import socket
import stat
import subprocess
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from potato.core.clock import SystemClock
from potato.core.errors import PotatoError
from potato.core.events import Announced
from potato.runtime.robot import Robot
from potato.runtime.serving import client, http, listener
from tests.support import config, operate, service
from tests.web.hosting import free_port


@pytest.fixture
def api(paths):
    """Runs `story(robot, session)` against a robot that serves on a free loopback port."""

    @asynccontextmanager
    async def served():
        port = free_port()
        robot = Robot(config(http={"enabled": True, "port": port}), paths, SystemClock(), llm=False)
        async with robot.running(), http.serving(robot):
            headers = {"Authorization": f"Bearer {paths.token.read_text().strip()}"}
            async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", headers=headers) as session:
                yield robot, session

    async def main(story):
        async with served() as (robot, session):
            await story(robot, session)

    return lambda story: asyncio.run(main(story))


def test_tcp_and_the_socket_reach_the_same_robot(api, paths):
    async def story(robot, session):
        assert (await session.post("/memory/add", json={"text": "The shed key is under the gnome."})).ok
        found = await asyncio.to_thread(client.request, paths.socket, "memory search", {"query": "shed key"})
        assert "gnome" in found["memories"][0]["text"]
        assert (await (await session.get("/status")).json())["running"] is True

    api(story)


def test_without_the_token_or_from_elsewhere_nothing_is_read_or_changed(api):
    async def story(robot, session):
        for headers, status in [
            ({"Authorization": ""}, 401),
            ({"Authorization": "Bearer wröng"}, 401),
            ({"Origin": "http://elsewhere.example"}, 403),
            ({"Origin": "null"}, 403),
            ({"Host": "elsewhere.example"}, 403),
            ({"Host": "localhost.elsewhere.example", "Origin": "http://localhost.elsewhere.example"}, 403),
        ]:
            for method, path in [("GET", "/status"), ("GET", "/events"), ("POST", "/memory/add")]:
                response = await session.request(method, path, json={"text": "Planted."}, headers=headers)
                assert (response.status, set(await response.json())) == (status, {"error", "hint"})
        assert (await operate(robot, "memory list"))["memories"] == []

    api(story)


def test_a_wrong_request_is_told_why(api):
    async def story(robot, session):
        for method, path, body, status, words in [
            ("GET", "/nothing", None, 404, "/nothing"),
            ("GET", "/memory/add?text=x", None, 405, "GET"),
            ("POST", "/say", "[1]", 400, "JSON object"),
            ("POST", "/say", "[" * 100_000, 400, "JSON object"),
            ("POST", "/say", "{}", 400, "text is missing"),
            ("POST", "/say", '{"text": "Hi", "txet": 1}', 400, "txet"),
            ("POST", "/say", json.dumps({"text": "a" * 8001}), 400, "8,?000"),
            ("POST", "/speak", '{"text": "Hi", "out": "anywhere.wav"}', 403, "files"),
        ]:
            response = await session.request(method, path, data=body)
            assert response.status == status, path
            assert re.search(words, (await response.json())["error"])

    api(story)


@pytest.mark.parametrize(
    "framing", ["Content-Length: 100000000\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n5F5E100\r\n"]
)
def test_a_huge_request_is_refused_before_it_has_been_sent(api, paths, framing):
    async def story(robot, session):
        reader, writer = await asyncio.open_unix_connection(sock=client.connect(paths.socket))
        writer.write(f"POST /say HTTP/1.1\r\nHost: localhost\r\n{framing}".encode() + b" " * 1_500_000)
        assert b" 413 " in await reader.readline()
        writer.transport.abort()

    api(story)


def test_the_event_stream_begins_with_the_feelings_and_follows_the_robot(api):
    async def story(robot, session):
        async with session.get("/events") as response:
            assert (await response.content.readuntil(b"\n\n")).startswith(b"event: feelings\n")
            robot.bus.publish(Announced("Two\n\nlines"))
            while not (event := await response.content.readuntil(b"\n\n")).startswith(b"event: announce"):
                pass
            assert json.loads(event.partition(b"data: ")[2]) == {"text": "Two\n\nlines"}

    api(story)


def test_other_users_can_read_nothing(api, paths):
    async def story(robot, session):
        await operate(robot, "backup")
        assert stat.S_IMODE(paths.socket.stat().st_mode) == 0o660
        assert not paths.state.stat().st_mode & 0o007
        secrets = [paths.token, paths.store, *paths.backups.iterdir()]
        assert len(secrets) > 2
        assert not [path for path in secrets if path.stat().st_mode & 0o077]

    api(story)


def test_only_the_pages_own_files_need_no_token_and_every_answer_is_locked_down(api):
    async def story(robot, session):
        nobody = {"Authorization": ""}
        for path, status, kind in [
            ("/", 200, "text/html"),
            ("/web/views/chat.js", 200, "javascript"),
            ("/web/%2E%2E/page.py", 401, "application/json"),
            ("/page/turns", 401, "application/json"),
            ("/page/fears", 401, "application/json"),
            ("/page/world", 401, "application/json"),
        ]:
            response = await session.get(URL(path, encoded=True), headers=nobody)
            assert response.status == status and kind in response.content_type, path
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            assert response.headers["Cache-Control"] == "no-store"
        assert (await session.get("/", headers={"Host": "elsewhere.example"})).status == 403
        assert (await session.post("/page/address")).status == 404

    api(story)


def test_a_gravity_check_is_for_the_identity_in_its_path(api):
    async def story(robot, session):
        body = {"text": "As an AI, I'm happy to assist.", "auto_realign": True}
        found = await (await session.post("/gravity-check/potato", json=body)).json()
        assert found["drift_detected"] and found["realigned_text"]
        other = await session.post("/gravity-check/turnip", json=body)
        assert other.status == 404
        assert "'potato', not 'turnip'" in (await other.json())["error"]
        assert (await session.get("/gravity-check/potato")).status == 405

    api(story)


@pytest.mark.parametrize(
    ("table", "trying_out", "host"),
    [
        ({}, False, None),
        ({"host": "0.0.0.0"}, True, "127.0.0.1"),
        ({"enabled": False}, True, None),
        ({"enabled": True, "host": "0.0.0.0"}, False, "0.0.0.0"),
    ],
)
def test_only_a_tryout_listens_unasked_and_then_only_on_loopback(table, trying_out, host):
    where = listener.wanted(config(http=table).http, trying_out=trying_out)
    assert (where and where.host) == host


def test_a_robot_whose_port_is_taken_says_so_and_lives_on(paths):
    async def story(port):
        robot = Robot(config(http={"enabled": True, "port": port}), paths, SystemClock(), llm=False)
        async with robot.running(), http.serving(robot) as address:
            assert address is None
            with pytest.raises(PotatoError, match=f"Cannot serve on 127.0.0.1:{port}"):
                await asyncio.to_thread(client.request, paths.socket, "page address", {})

    with socket.create_server(("127.0.0.1", 0)) as taken:
        asyncio.run(story(taken.getsockname()[1]))


def test_the_service_keeps_the_token_out_of_its_log(paths, tmp_path, monkeypatch):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path))
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    monkeypatch.setenv("POTATO_HTTP__ENABLED", "true")
    monkeypatch.setenv("POTATO_HTTP__PORT", str(free_port()))
    with service(stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        address = client.request(paths.socket, "page address", {})["address"]
        process.terminate()
        log = process.stdout.read()
    plain, _, token = address.partition("#token=")
    assert token == paths.token.read_text().strip()
    assert plain in log and token not in log
