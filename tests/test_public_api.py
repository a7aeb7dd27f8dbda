from contextlib import nullcontext

import pytest

from potato import api
from tests.support import service


def test_the_public_names_are_these():
    assert api.__all__ == ["BadInput", "PotatoError", "call"]


@pytest.mark.parametrize("running", [False, True])
def test_a_program_gets_the_same_from_a_running_and_a_stopped_robot(running):
    with service() if running else nullcontext():
        api.call("memory add", {"text": "My sister is called Bea."})
        assert [each["text"] for each in api.call("memory list")["memories"]] == ["My sister is called Bea."]
        assert api.call("status")["running"] is running
        assert api.call("memory list", agent="other")["memories"] == []
        with pytest.raises(api.BadInput, match="text"):
            api.call("memory add", {})
        with pytest.raises(api.BadInput, match="There is no"):
            api.call("levitate")
