"""The face, the chat, the controls, fears and dreams."""

import re

from playwright.sync_api import expect

from potato.core.events import Fault, Frightened
from potato.core.feelings import Episode, Threat
from tests.support import wait_until


def test_the_controls_reach_its_feelings_through_its_senses(page, host):
    page.goto(host.start(emulated=True).address)
    mood = page.get_by_role("region", name="Mood")
    expect(mood).to_contain_text("Potato is calm")
    expect(page.get_by_role("region", name="Devices").get_by_text("ok").first).to_be_visible()

    page.get_by_role("button", name="Darken the room").click()
    expect(mood).to_contain_text("dark")
    page.get_by_role("button", name="Lights on").click()
    page.get_by_role("button", name="Drive it away").click()
    expect(mood).to_contain_text("from home")
    page.get_by_role("button", name="Bring it home").click()
    expect(page.get_by_role("button", name="Drive it away")).to_be_visible()
    assert (host.stage.world.lux, host.stage.world.speed_m_s) == (300, 0)

    page.get_by_role("button", name="Drop it").click()
    expect(mood).to_contain_text("Potato is terrified")
    expect(mood).to_contain_text("I was dropped")
    expect(page.locator("#face .mouth:visible")).to_have_class(re.compile("terrified|afraid"))  # it fades
    expect(page.get_by_role("img", name="At its worst it was terrified")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("Eek!")
    wait_until(lambda: ("fall", 1) in host.rows("SELECT threat, trauma FROM fears"))

    page.get_by_role("link", name="Fears").click()
    fall = page.get_by_role("listitem").filter(has_text="Falling")
    expect(fall).to_contain_text("trauma")
    fall.get_by_role("button", name="Talk it over").click()
    expect(page.locator("#notice")).to_contain_text("Not now: it is distressed")


def test_a_real_body_has_no_controls_and_its_faults_are_told_with_the_fix(page, host):
    page.goto(host.start().address)

    async def fail():
        host.robot.faults.report(Fault("camera", "The camera gives no frames.", "Reseat its ribbon."))

    host.run(fail())
    expect(page.get_by_role("region", name="Devices")).to_contain_text("gives no frames. Reseat its ribbon.")
    expect(page.get_by_role("button", name="Drop it")).to_have_count(0)
    refused = page.evaluate(
        "import('./web/api.js').then(api => api.post('page/world/drop')).catch(e => e.status)"
    )
    assert refused == 404


def test_talking_a_fear_over_lowers_it_toward_its_floor(page, host):
    async def long_ago():
        host.robot.bus.publish(Frightened(Episode(Threat.FALL, 0.0, 0.8, "I was dropped", closed=True)))

    page.goto(host.start().address)
    page.get_by_role("link", name="Fears").click()
    expect(page.get_by_text("afraid of nothing")).to_be_visible()
    host.run(long_ago())
    page.get_by_role("button", name="Talk it over").click()
    expect(page.get_by_role("img", name="has fallen from 0.80 to 0.79")).to_contain_text("floor")
    assert host.rows("SELECT weight, floor FROM fears") == [(0.79, 0.095)]


def test_what_is_typed_is_answered_remembered_and_still_there_after_a_reload(page, host):
    page.goto(host.start().address)
    box, log = page.get_by_label("Your message"), page.get_by_role("log")
    expect(log).to_contain_text("Say hello")
    box.press_sequentially("Bob is my brother.")  # a B typed here is no shortcut
    box.press("Enter")
    expect(log.locator(".bubble")).to_have_count(2)
    [(reply,)] = host.rows("SELECT reply FROM turns")
    assert host.rows("SELECT text FROM memories") == [("Bob is my brother.",)]
    page.reload()
    expect(log.locator(".bubble")).to_have_text(["You: Bob is my brother.", f"Potato: {reply}"])

    box.fill("a" * 8001)
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("8,000")
    expect(box).to_have_value("a" * 8001)

    host.operate("memory forget", ids=[1])  # from elsewhere: by voice, say
    expect(log).not_to_contain_text("Bob")

    host.operate("say", text="Cleo is my aunt.")
    expect(log).to_contain_text("Cleo")
    host.operate("reset")
    expect(log).to_contain_text("Say hello")
