from pathlib import Path

import pytest

from potato.cli.reference import PAGES


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_pages_match_the_code(name):
    written = (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
    assert written == PAGES[name](), "run `python -m potato.cli.reference docs`"
