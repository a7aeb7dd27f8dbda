"""Choosing the next token from the logits."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from potato.inference.chat import Tokens

Logits = NDArray[np.float32]
_CANDIDATES = 40
_FREE_RUN = 2  # tokens in a row that may match an avoided text at no cost
_ECHO_COST, _ECHO_GROWTH = 0.8, 1.75


@dataclass(frozen=True)
class Sampling:
    max_tokens: int = 64
    temperature: float = 0.7  # 0 always takes the likeliest
    seed: int | None = None
    min_p: float = 0.05  # a token this much less likely than the best is never taken
    repeat_penalty: float = 1.0  # on tokens that are in the reply already, or in the window before it
    repeat_window: int = 0  # of the prompt's last tokens
    avoid: tuple[Tokens, ...] = ()  # texts not to echo
    banned: frozenset[int] = frozenset()
    only: frozenset[int] | None = None  # the tokens that may be written, besides an end of turn
    first: frozenset[int] | None = None  # the same, for the first token alone
    min_tokens: int = 0  # before these, the model may not end its turn


class Sampler:
    """One reply's worth of choices."""

    def __init__(self, sampling: Sampling, prompt: Tokens, endings: frozenset[int]) -> None:
        self._rules = sampling
        self._random = np.random.default_rng(sampling.seed)
        self._endings = list(endings)
        self._banned = list(sampling.banned)
        self._allowed = None if sampling.only is None else list(sampling.only | endings)
        self._recent = set(prompt[max(0, len(prompt) - sampling.repeat_window) :]) - endings
        self._reply: list[int] = []

    def choose(self, logits: Logits) -> int:
        scores = self._penalised(logits)
        best = np.argpartition(scores, -_CANDIDATES)[-_CANDIDATES:]
        gaps = (scores[best] - scores[best].max()).astype(np.float64)
        if self._rules.temperature > 0:
            weights = np.where(np.exp(gaps) >= self._rules.min_p, np.exp(gaps / self._rules.temperature), 0)
            token = int(self._random.choice(best, p=weights / weights.sum()))
        else:
            token = int(best[gaps.argmax()])
        self._reply.append(token)
        self._recent.add(token)
        return token

    def _penalised(self, logits: Logits) -> Logits:
        scores, recent, penalty = logits.copy(), list(self._recent), self._rules.repeat_penalty
        scores[recent] = np.minimum(scores[recent] / penalty, scores[recent] * penalty)
        for token, run in self._echoes().items():
            if run >= _FREE_RUN:
                scores[token] -= _ECHO_COST * _ECHO_GROWTH ** min(run - _FREE_RUN, 16)
        if self._allowed is not None:
            scores = _kept(scores, self._allowed)
        if self._rules.first is not None and not self._reply:
            scores = _kept(scores, [*self._rules.first, *self._endings])
        scores[self._banned] = -np.inf
        if len(self._reply) < self._rules.min_tokens and np.isfinite(np.delete(scores, self._endings)).any():
            scores[self._endings] = -np.inf
        return scores

    def _echoes(self) -> dict[int, int]:
        """For each token, the length of the passage (of an avoided text or this reply) it would carry on."""
        runs: defaultdict[int, int] = defaultdict(int)
        reply = self._reply
        for text in (*self._rules.avoid, reply) if self._rules.avoid else ():
            for end, token in enumerate(text):
                run = 0
                while run < min(end, len(reply)) and text[end - 1 - run] == reply[-1 - run]:
                    run += 1
                runs[token] = max(runs[token], run)
        return runs


def _kept(scores: Logits, tokens: list[int]) -> Logits:
    kept = np.full_like(scores, -np.inf)
    kept[tokens] = scores[tokens]
    return kept
