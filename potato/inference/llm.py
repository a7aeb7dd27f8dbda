"""The language model as the loop sees it: one copy of the weights, two contexts, and the person first."""

import asyncio
import codecs
import logging
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from potato.core.errors import PotatoError
from potato.core.workers import Worker
from potato.inference import choices
from potato.inference.chat import Message, Tokens
from potato.inference.context import BATCH_TOKENS, Context
from potato.inference.errand import Errand, shared_start
from potato.inference.meter import metered
from potato.inference.pool import Pool
from potato.inference.precedence import Precedence
from potato.inference.prefix_file import PrefixFile
from potato.inference.sampling import Logits, Sampler, Sampling
from potato.inference.starts import Starts
from potato.inference.weights import Weights

T = TypeVar("T")
log = logging.getLogger(__name__)
CONVERSATION_TOKENS = 2048
JOB_TOKENS = 1024


@dataclass(frozen=True)
class _Pending:
    context: Context
    idle: bool
    guess: bool  # a prefill, which a newer prompt makes pointless
    start: int = 0  # leading tokens that are kept on disk


class Llm:
    """Made on `worker`'s thread and used on the loop. `disk` keeps slow writes out of a reply's way."""

    def __init__(
        self,
        weights: Weights,
        threads: int,
        worker: Worker,
        disk: Worker,
        prefix: PrefixFile,
        starts: Starts,
        precedence: Precedence,
        *,
        talks: bool,
    ) -> None:
        self.chat = weights.chat
        self._weights, self._worker, self._disk, self._prefix = weights, worker, disk, prefix
        self._starts, self._precedence = starts, precedence
        self.person_first = precedence.person_first
        self.context_tokens = CONVERSATION_TOKENS if talks else BATCH_TOKENS  # a cache is large
        self._pool = Pool(threads)
        self._conversation = Context(weights, self.context_tokens, self._pool, worker.progress)
        self._jobs = Context(weights, JOB_TOKENS, self._pool, worker.progress)
        self._pending: dict[Errand, _Pending] = {}
        self._saved: Tokens | None = None  # what the prefix file holds, if known

    def cached(self, tokens: Tokens) -> int:
        """How many leading tokens the conversation's cache holds already."""
        return shared_start(self._conversation.held, tokens)

    async def prefill(self, tokens: Tokens, *, idle: bool = False) -> None:
        """Evaluate a prompt ahead of need. A later prompt takes over, and keeps what the two share."""
        with nullcontext() if idle else self.person_first():
            await self._reach(tokens, _Pending(self._conversation, idle, guess=True))

    async def generate(
        self, prompt: Tokens, sampling: Sampling, *, job: bool = False, start: int = 0
    ) -> AsyncGenerator[str]:
        """The reply in pieces. The model works only while the next is awaited. Close it when done.

        A `job` runs in its own context, and only while no person waits. `start` is as for `logits`.
        """
        context = self._jobs if job else self._conversation
        pending = _Pending(context, job, guess=False, start=start if job else 0)
        sampler = Sampler(sampling, prompt, self._weights.endings)
        decoder = codecs.getincrementaldecoder("utf-8")("ignore")  # a token may hold part of a character
        tokens = list(prompt)
        with nullcontext() if job else self.person_first():
            for _ in range(max(1, min(sampling.max_tokens, context.size - len(prompt)))):
                token = sampler.choose(await self._logits(tokens, pending))
                if token in self._weights.endings:
                    return
                tokens.append(token)
                if piece := decoder.decode(self._weights.pieces[token]):
                    yield piece

    async def logits(self, prompt: Tokens, *, start: int = 0) -> Logits:
        """What the model would say next, as a job.

        The first `start` tokens go to a disk cache that identities share and nothing erases, so they must be
        constant and hold nobody's words. `chat.start` counts them.
        """
        return await self._logits(prompt, _Pending(self._jobs, idle=True, guess=False, start=start))

    async def pick(
        self, messages: Sequence[Message], options: Sequence[str], lead: str = "", *, start: int = 0
    ) -> list[float]:
        """The probability of each option as what follows `lead` in the reply, as a job. They sum to 1."""
        answered = [self.chat.prompt(messages, lead + option) for option in options]
        return await choices.shares(answered, lambda tokens: self.logits(tokens, start=start))

    async def shorten(self, old: Tokens, new: Tokens) -> None:
        """Where `new` is `old` less one span, make the cache follow without evaluating the rest again."""
        start = shared_start(old, new)
        stop = start + len(old) - len(new)

        def cut() -> None:
            if start < stop < self.cached(old):
                self._conversation.keep(self.cached(old))
                self._conversation.cut(start, stop)

        if tuple(old[stop:]) == tuple(new[start:]):
            await self._run(cut)

    async def keep_prefix(self, tokens: Tokens) -> None:
        """Have the prompt's fixed start in the cache: from disk if it is there, else evaluated and saved."""
        await self._run(self._load_prefix)
        await self.prefill(tokens)
        if self._saved != tuple(tokens) and self._prefix.may_write():
            try:
                if await self._run(self._draft_prefix, tuple(tokens)):
                    await self._disk.run(self._prefix.committer())
            except OSError as error:
                log.warning("The prompt's start was not saved, so the next boot is slower: %s", error)

    async def wipe(self, keep: int = 0) -> None:
        """Forget all but the conversation's first `keep` tokens, in both contexts and on disk."""
        self._give_way(self._conversation.held[:keep])

        def forget() -> None:
            self._jobs.keep(0)
            self._conversation.keep(min(keep, len(self._conversation.held)))
            if self._saved is None or self.cached(self._saved) < len(self._saved):
                self._prefix.erase()
                self._saved = None

        with self.person_first():
            await self._run(forget)

    async def close(self) -> None:
        """Abort whatever is being evaluated and free the memory."""
        if self._weights.retired:
            return
        self._weights.retired = True
        for errand in self._pending:
            errand.call_off()
        await self._worker.run(self._free)

    def _run(self, call: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        self._weights.check_loaded()
        return self._worker.run(call, *arguments)

    async def _logits(self, tokens: Tokens, pending: _Pending) -> Logits:
        if shared_start(self._jobs.held, tokens) < pending.start < len(tokens):
            await self._begin_job(tuple(tokens[: pending.start]))
        while (logits := await self._reach(tokens, pending)) is None:
            pass  # it gave way to a person, and goes on from its last whole batch
        return logits

    async def _begin_job(self, start: tuple[int, ...]) -> None:
        """Have a job's start in the cache: from disk if it is there, else evaluated and saved."""
        path = await self._disk.run(self._starts.sound, start)
        await self._precedence.lull()
        if path is not None and await self._run(metered(self._jobs.load), path):
            return
        while await self._reach(start, _Pending(self._jobs, idle=True, guess=False)) is None:
            pass
        try:
            if draft := await self._run(self._draft_start, start):
                await self._disk.run(self._starts.commit, draft)
        except OSError as error:
            log.warning("A job's start was not saved, so idle work is slower: %s", error)

    async def _reach(self, tokens: Tokens, pending: _Pending) -> Logits | None:
        if not 0 < len(tokens) <= pending.context.size:
            raise PotatoError(
                f"A prompt of {len(tokens)} tokens does not fit the model's {pending.context.size}.",
                "Shorten the message or the persona.",
            )
        errand = Errand(tokens)
        self._pending[errand] = pending
        try:
            if pending.idle:
                await self._precedence.lull()
            if pending.guess and (errand.wanted < len(tokens) or self.cached(tokens) == len(tokens)):
                return None  # stale or done, and going on would throw newer tokens out of the cache
            if pending.context is self._conversation:
                self._give_way(tokens)
                return await self._run(metered(self._conversation.reach), errand)
            self._precedence.jobs.add(errand)
            return await self._run(metered(self._jobs.reach), errand)
        finally:
            errand.call_off()
            self._precedence.jobs.discard(errand)
            del self._pending[errand]

    def _give_way(self, to: Tokens) -> None:
        for errand, pending in self._pending.items():
            if pending.guess:
                errand.give_way(to)

    def _load_prefix(self) -> None:
        if not self._conversation.held and (path := self._prefix.sound()):
            if self._conversation.load(path):
                self._saved = self._conversation.held
            else:
                self._prefix.erase()

    def _draft_prefix(self, tokens: tuple[int, ...]) -> bool:
        if self._conversation.held != tokens:  # a conversation began meanwhile, and must not reach the disk
            return False
        self._prefix.folder.mkdir(parents=True, exist_ok=True)
        self._conversation.save(self._prefix.draft)
        self._saved = tokens
        return True

    def _draft_start(self, start: tuple[int, ...]) -> Path | None:
        if self._jobs.held != start:  # another job's words came meanwhile, and must not reach the disk
            return None
        self._jobs.save(draft := self._starts.draft(start))
        return draft

    def _free(self) -> None:
        self._conversation.free()
        self._jobs.free()
        self._pool.free()
        self._weights.free()
