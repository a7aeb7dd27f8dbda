"""The person goes first, whichever model an idle job is using."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # every command loads this module, and only the model needs the template engine
    from potato.inference.errand import Errand


class Precedence:
    def __init__(self) -> None:
        self.jobs: set[Errand] = set()  # being evaluated, or about to be
        self._people = 0
        self._nobody_waits = asyncio.Event()

    @contextmanager
    def person_first(self) -> Iterator[None]:
        """Stop idle work in mid-batch, and hold it back for as long as this lasts."""
        self._people += 1
        self._nobody_waits.clear()
        for errand in self.jobs:
            errand.call_off()
        try:
            yield
        finally:
            self._people -= 1
            if not self._people:
                self._nobody_waits.set()

    async def lull(self) -> None:
        while self._people:
            await self._nobody_waits.wait()
