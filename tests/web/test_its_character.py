"""Biases, amendments, beliefs, notes and the audit. Each past is lived in virtual time, then looked at."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from potato.memory import memories
from tests.character.soul import habits
from tests.companion import growing
from tests.support import config, live


def lived(story, **tables):
    with ThreadPoolExecutor(1) as thread:  # Playwright has this one's event loop
        thread.submit(live, story, settings=config(**tables)).result()


def row(page, text):
    return page.get_by_role("listitem").filter(has_text=text)


def agree(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def test_the_bias_log_opens_at_a_key_and_a_bias_is_acknowledged(page, host, monkeypatch):
    async def story(robot):
        await habits.awaken(robot)
        await habits.chat(robot, 6)

    habits.scripted(monkeypatch)
    lived(story)
    page.goto(host.start().address)
    expect(page.get_by_role("log")).to_contain_text(habits.SEA[0])
    page.keyboard.press("b")
    bias = row(page, "sea")
    bias.get_by_text("What it said").click()
    expect(bias.get_by_text(habits.SEA[0]).first).to_be_visible()
    bias.get_by_role("button", name="Acknowledge").click()
    expect(bias).to_contain_text("acknowledged")
    assert host.rows("SELECT status FROM biases") == [("acknowledged",)]


def test_an_amendment_is_approved_audited_and_reverted(page, host, monkeypatch, paths):
    habits.scripted(monkeypatch)
    lived(habits.ripen)
    page.goto(host.start().address)
    page.get_by_role("link", name="Soul").click()
    amendment = row(page, habits.AMENDMENT)
    amendment.get_by_role("button", name="Approve").click()
    expect(amendment).to_contain_text("applied")
    assert host.rows("SELECT status FROM amendments") == [("applied",)]
    assert habits.AMENDMENT in paths.soul.read_text()

    page.get_by_role("link", name="Audit").click()
    supported = page.get_by_role("group").filter(has_text=re.compile(r"^\d+ supported"))
    expect(supported).to_contain_text("bring up the sea")
    [biases] = [each for each in host.operate("audit")["mechanisms"] if each["name"] == "biases"]
    expect(row(page, biases["does"])).to_contain_text(f"{biases['effects']} effect")

    page.go_back()
    amendment.get_by_role("button", name="Revert").click()
    agree(page, "Revert")
    expect(page.get_by_text("No amendments.")).to_be_visible()
    assert (
        host.rows("SELECT status FROM amendments UNION ALL SELECT status FROM biases") == [("reverted",)] * 2
    )
    assert habits.AMENDMENT not in paths.soul.read_text()


def convinced(tx):
    """One belief, whose line in the snapshot waits for a yes."""
    said = memories.add(tx, "A trial of 900 people found that walking improves sleep.")
    tx.db.execute(
        """INSERT INTO topics (id, memory_id, proposition, confidence) VALUES (1, :said, :topic, 0.23);
        INSERT INTO stances (memory_id, interaction, kind, state, topic_id, direction, step, committed_at)
            VALUES (:said, 1, 'study', 'committed', 1, 1, 0.08, 4);
        INSERT INTO snapshots (version, interaction, cause) VALUES (1, 4, 'reflection');
        INSERT INTO snapshot_lines (version, topic_id, sort, side, text, held)
            VALUES (1, 1, 'view', 1, :line, 1)""",
        {"said": said, "topic": "walking improves sleep", "line": "I think that walking improves sleep."},
    )


def test_a_snapshot_line_is_approved_and_rolled_back(page, host):
    host.start().write(convinced)
    page.goto(host.address)
    page.get_by_role("link", name="Beliefs").click()
    expect(page.get_by_role("meter", name="Against, for")).to_have_attribute("aria-valuenow", "0.08")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator("#notice")).to_contain_text("Approved")
    assert "walking improves sleep" in host.operate("beliefs snapshot")["snapshot"]["text"]

    page.get_by_text("Earlier versions").click()
    row(page, "Version 0").get_by_role("button", name="Roll back").click()
    agree(page, "Roll back")
    expect(page.get_by_text("No opinions yet.")).to_be_visible()
    assert host.rows("SELECT status FROM topics") == [("reverted",)]


def test_its_notes_are_approved_reverted_and_erased(page, host, monkeypatch):
    def told():
        return {entry["text"]: entry["in_prompt"] for entry in host.operate("narrative")["entries"]}

    funny = "My owner has called me funny."
    growing.script_the_model(monkeypatch)
    lived(lambda robot: growing.tell(robot, "You're funny.", growing.TIDY))
    page.goto(host.start().address)
    page.get_by_role("link", name="Notes").click()
    assert told()[funny] is False
    row(page, funny).get_by_role("button", name="Approve").click()
    expect(row(page, funny)).not_to_contain_text("waits for your yes")
    assert told()[funny] is True
    row(page, funny).get_by_role("button", name="Revert").click()
    agree(page, "Revert")
    expect(row(page, funny)).to_have_count(0)
    assert funny not in told()

    row(page, "You are tidy.").get_by_role("button", name="Erase").click()
    agree(page, "Erase")
    expect(page.get_by_text("It does not know you yet.")).to_be_visible()
    assert host.operate("picture")["traits"] == []


def test_every_section_of_a_newborn_says_what_will_fill_it_and_fits_a_phone(page, host):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(host.start().address)
    expect(page.get_by_role("log")).to_be_visible()
    for link in page.get_by_role("navigation").get_by_role("link").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("main .empty").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
