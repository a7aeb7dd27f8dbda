import asyncio
import json
import re
import socket
import stat
from contextlib import asynccontextmanager

import aiohttp
import pytest

from potato.core.clock import SystemClock
from potato.core.events import Announced
from potato.runtime import client, http
from potato.runtime.robot import Robot
from tests.support import config, operate


@pytest.fixture
def api(paths):
    """Runs `story(robot, session)` against a robot that serves on a free loopback port."""

    @asynccontextmanager
    async def served():
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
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
