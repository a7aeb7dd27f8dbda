"""Years of made-up small talk, to fill a store quickly.

Embedding 100,000 texts would take a board hours. So a memory is two sentences from a pool that was really
embedded, and its vector is the mean of theirs, which lies close to the true vector of the pair.
"""

from functools import partial
from random import Random

import numpy as np

from potato.memory import consolidation, memories, vectors
from potato.memory.transaction import Transaction
from potato.runtime.robot import Robot

BATCH = 500
_WHO = "I|We|Noor|Felix|Ingrid|Tariq|Mei|Oscar|The plumber|A colleague|The postman|Grandad|Somebody|The twins"
_DID = (
    "bought|mended|lost|painted|borrowed|sold|cleaned|found|ordered|dropped|photographed|wrapped|returned"
    "|measured|hid|carried|admired|forgot|packed|swapped"
)
_WHAT = (
    "bicycle|kettle|ladder|violin|raincoat|lamp|suitcase|cheesecake|telescope|blanket|mirror|canoe|notebook"
    "|drill|teapot|camera|scarf|wheelbarrow|radio|tent|clock|saucepan|atlas|helmet|rug|kite|printer|vase"
    "|chessboard|umbrella|sofa|guitar|pumpkin|toolbox|necklace|skateboard|candle|map|birdcage|mattress"
)
_WHERE = (
    "at the market|in the attic|on the ferry|behind the school|at the office|in the rain|near the harbour"
    "|before breakfast|after the concert|in the garage|on the motorway|at the wedding|during the storm"
    "|by the river|in the library|at the airport|for the fair|on the balcony|in a hurry|at the hospital"
)


def sentence(random: Random) -> str:
    who, did, what, where = (random.choice(words.split("|")) for words in (_WHO, _DID, _WHAT, _WHERE))
    return f"{who} {did} the {what} {where}."


def question(random: Random) -> str:
    did, what, where = (random.choice(words.split("|")) for words in (_DID, _WHAT, _WHERE))
    return random.choice([f"Who {did} the {what}?", f"What happened to the {what} {where}?"])


class Filler:
    def __init__(self, pool: list[str], embedded: vectors.Vector, random: Random) -> None:
        self._pool = pool
        self._embedded = embedded
        self._random = random

    @classmethod
    async def make(cls, robot: Robot, pool_size: int, random: Random) -> "Filler":
        pool = [sentence(random) for _ in range(pool_size)]
        return cls(pool, await robot.models.embed(pool), random)

    async def add(self, robot: Robot, count: int, over_s: float) -> None:
        """Add memories as if from the last `over_s` seconds, ten a conversation, and already slept on."""
        await robot.memory.embed_waiting()
        ages_s = [over_s * (1 - (n - n % 10) / count) for n in range(count)]
        for start in range(0, count, BATCH):
            await robot.store.write(partial(self._write, ages_s=ages_s[start : start + BATCH]))

    def _write(self, tx: Transaction, ages_s: list[float]) -> None:
        for age_s in ages_s:
            pair = self._random.sample(range(len(self._pool)), 2)
            text, vector = " ".join(self._pool[at] for at in pair), self._embedded[pair].sum(axis=0)
            memory_id = memories.add(tx, text, ago_s=age_s)
            vectors.put(tx.db, [(memory_id, text)], [vector / np.linalg.norm(vector)])
        tx.save(consolidation.SAVED_KEY, memory_id)
