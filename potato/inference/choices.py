"""Multiple choice, read from the logits."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence

import numpy as np

from potato.inference.chat import Tokens
from potato.inference.errand import shared_start
from potato.inference.sampling import Logits


async def shares(answered: Sequence[Tokens], logits: Callable[[Tokens], Awaitable[Logits]]) -> list[float]:
    """Given one prompt with each answer in turn, how the model would divide itself among them.

    An answer is read only as far as the token that tells it from the rest, so answers that begin
    differently cost one evaluation in all.
    """
    if len(answered) == 1:
        return [1.0]
    fork = min(shared_start(answered[0], other) for other in answered[1:])
    if any(len(tokens) == fork for tokens in answered):
        raise ValueError("One option is the start of another.")
    branches = defaultdict(list)
    for index, tokens in enumerate(answered):
        branches[tokens[fork]].append(index)
    scores = (await logits(answered[0][:fork]))[list(branches)].astype(np.float64)
    weights = np.exp(scores - scores.max())
    found = np.empty(len(answered))
    for weight, indices in zip(weights / weights.sum(), branches.values(), strict=True):
        found[indices] = weight * np.array(await shares([answered[index] for index in indices], logits))
    return [float(share) for share in found]
