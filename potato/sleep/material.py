"""Drawing the memories that a dream is made from."""

from collections.abc import Sequence
from random import Random

import apsw

from potato.memory import fears, memories, vectors
from potato.memory.memories import Kind, Memory

HAUNTS_FROM = 0.40  # a fear memory's weight; milder frights, such as every evening's dark, stay out of dreams
MOST_MEMORIES = 2  # given more, the model lists them and never gets to the dream
_POOL = 200  # of the latest, so that a sleep's work does not grow with the store
_LEAST_WORDS = 4  # "thanks" is nothing to dream about


def draw(db: apsw.Connection, day_began_s: float, random: Random) -> list[Memory]:
    """A fear, if one stirs, or else something that was said; then what is most like it."""
    said = [m for m in memories.latest(db, _POOL, Kind.CONVERSATION) if len(m.text.split()) >= _LEAST_WORDS]
    said = [memory for memory in said if not memory.speaker]  # a dream is told to the owner
    pool = [memory for memory in said if memory.lived_s >= day_began_s] or said
    drawn = _fright(db, day_began_s, random) or (
        random.choices(pool, list(map(salience, pool))) if pool else []
    )
    likeness = _likeness(db, drawn[0], pool) if drawn else {}
    while len(drawn) < MOST_MEMORIES:
        if not (pool := [memory for memory in pool if all(memory.text != taken.text for taken in drawn)]):
            break
        drawn += random.choices(pool, [salience(m) * (0.1 + likeness.get(m.id, 0.0)) ** 2 for m in pool])
    return drawn


def salience(memory: Memory) -> float:
    """Importance steps down fast within a conversation, so a base keeps the morning's talk in the draw."""
    told_something = 0.2 if memory.text.endswith("?") else 1.0
    return (0.3 + memory.importance + memory.fear) * told_something


def _fright(db: apsw.Connection, day_began_s: float, random: Random) -> list[Memory]:
    """A heavy fear always stirs on the night after it was felt, and later with its weight as the chance."""
    stirring = [
        (episode, fear.weight)
        for fear in fears.every(db)
        if round(fear.weight, 6) >= HAUNTS_FROM
        for episode in _worst(fears.episodes(db, fear.id, 20), day_began_s)
        if episode.lived_s >= day_began_s or random.random() < fear.weight
    ]
    return random.choices([e for e, _ in stirring], [weight for _, weight in stirring]) if stirring else []


def _worst(episodes: Sequence[Memory], day_began_s: float) -> list[Memory]:
    """Today's worst, or else the worst of all."""
    return sorted(episodes, key=lambda episode: (episode.lived_s >= day_began_s, episode.fear))[-1:]


def _likeness(db: apsw.Connection, to: Memory, pool: Sequence[Memory]) -> dict[int, float]:
    vector = vectors.read(db, [to.id]).get(to.id)
    cosines = {} if vector is None else vectors.cosines(db, vector, [memory.id for memory in pool])
    return {memory_id: max(0.0, cosine) for memory_id, cosine in cosines.items()}
