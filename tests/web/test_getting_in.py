"""The address, the token, and coming back after a restart."""

import re
import socket
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support import potato_json, service


def test_without_the_right_token_the_page_shows_only_how_to_get_it(page, host):
    host.start().operate("say", text="My locker is number 41.")
    plain, _, token = host.address.partition("#token=")
    page.goto(plain)
    box = page.get_by_label("Address or token")
    box.fill(token[::-1])
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not this Potato’s")
    assert "locker" not in page.content()

    box.fill(host.address)
    box.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("locker")
    page.get_by_role("button", name="Sign out").click()
    expect(box).to_be_visible()
    assert "locker" not in page.content() and page.evaluate("localStorage.length") == 0


@contextmanager
def demo():
    with service(agent="demo", stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        yield process, next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))


def test_the_demo_prints_an_address_that_works_and_the_page_outlasts_a_power_cut(page, tmp_path, monkeypatch):
    monkeypatch.setenv("POTATO_MODELS_DIR", str(tmp_path))  # the body needs no model
    for device in ("imu", "light", "battery", "gps", "camera"):  # whatever this machine has
        monkeypatch.setenv(f"POTATO_DEVICES__{device.upper()}", "off")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("POTATO_HTTP__PORT", str(taken.getsockname()[1]))
        with demo() as (process, address):
            assert address.startswith("http://127.0.0.1:")
            assert potato_json("page", "--agent", "demo") == {"address": address}
            page.goto(address)
            expect(page.locator("#world")).to_contain_text("A script is playing")
            assert "token" not in page.url
            page.get_by_role("button", name="Drop it").click()
            expect(page.get_by_role("heading", name="Potato is terrified")).to_be_visible()
            assert any("the rest of the script is left out" in line for line in process.stdout)
            process.kill()
            assert address.partition("#token=")[2] not in process.stderr.read()
        expect(page.locator("#connection")).to_contain_text("not answering")

        with demo():
            expect(page.locator("#connection")).to_be_empty()
            expect(page.locator("#world")).to_contain_text("A script is playing")
            page.get_by_role("link", name="Fears").click()
            expect(page.get_by_role("listitem").filter(has_text="Falling")).to_contain_text("trauma")
