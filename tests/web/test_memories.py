from playwright.sync_api import expect

from potato.memory import memories

MARKUP = '<script>window.ran = 1</script><img src="x" onerror="window.ran = 1"> &amp; `code`'


def test_a_memory_is_found_by_meaning_and_erased_only_after_a_yes(page, host):
    host.start()
    for text in ("The spare key is under the blue flowerpot.", "My sister plays the cello."):
        host.operate("memory add", text=text)
    page.goto(host.address)
    page.get_by_role("link", name="Memories").click()
    rows = page.get_by_role("listitem")
    expect(rows).to_have_count(2)
    page.get_by_label("Search memories").fill("where is the key")
    page.keyboard.press("Enter")
    expect(rows.first).to_contain_text("flowerpot")

    dialog = page.get_by_role("dialog")
    for key in ("Escape", "Enter"):  # the focus is on Cancel
        rows.first.get_by_role("button", name="Forget").click()
        expect(dialog).to_contain_text("flowerpot")
        page.keyboard.press(key)
        expect(dialog).to_be_hidden()
    assert len(host.rows("SELECT id FROM memories")) == 2

    rows.first.get_by_role("button", name="Forget").click()
    dialog.get_by_role("button", name="Forget").click()
    expect(page.locator("#notice")).to_contain_text("Forgotten")
    expect(page.locator("body")).not_to_contain_text("flowerpot")
    assert host.rows("SELECT text FROM memories") == [("My sister plays the cello.",)]


def dream_of_markup(tx):
    dream = memories.add(tx, MARKUP, memories.Kind.DREAM)
    tx.db.execute("INSERT INTO dreams VALUES (?, 0.9, 'model', 1, 0.3, 1)", (dream,))


def test_markup_in_peoples_words_stays_text(page, host):
    host.start(persona={"name": "<b>Spud</b>"}).operate("say", text=MARKUP)
    page.goto(host.address)
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>Spud</b>")
    expect(page.get_by_role("log")).to_contain_text(MARKUP)
    page.get_by_role("link", name="Memories").click()
    expect(page.get_by_role("listitem")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Forget").click()
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    page.keyboard.press("Escape")

    host.write(dream_of_markup)
    page.get_by_role("link", name="Dreams").click()
    expect(page.get_by_role("listitem").filter(has_text="nightmare")).to_contain_text(MARKUP)
    assert page.evaluate("window.ran") is None
    assert page.locator("body script, #app img, #app b").count() == 0
