"""One KV cache on the weights, and the tokens that it holds. Only the model's thread may call its methods."""

import ctypes
from collections.abc import Callable
from pathlib import Path

import llama_cpp as llama
import numpy as np

from potato.core.errors import PotatoError
from potato.inference.chat import Tokens
from potato.inference.errand import Errand, shared_start
from potato.inference.pool import Pool
from potato.inference.sampling import Logits
from potato.inference.weights import Weights

BATCH_TOKENS = 32
_ABORTED = 2
# llama.cpp asks whether to stop after every one of a token's many hundred operations. A Python callback would
# wait for the GIL each time; strlen of a one-byte flag gives the same answer without it.
_FLAG_IS_SET = ctypes.cast(ctypes.CDLL(None).strlen, llama.ggml_abort_callback)


class Context:
    def __init__(self, weights: Weights, size: int, pool: Pool, progress: Callable[[], None]) -> None:
        params = llama.llama_context_default_params()
        params.n_ctx = size
        params.n_batch = params.n_ubatch = BATCH_TOKENS
        params.n_threads = params.n_threads_batch = pool.threads
        params.offload_kqv = params.op_offload = weights.on_gpu
        if not weights.on_gpu:  # a CPU's flash attention takes twice as long over a turn's few new tokens
            params.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_DISABLED
        context = llama.llama_init_from_model(weights.model, params)
        if not context:
            raise PotatoError("There is not enough memory for the model.", 'Set models.profile to "small".')
        pool.attach(context)
        memory = llama.llama_get_memory(context)
        assert memory is not None
        self._context, self._memory = context, memory
        self._batch = llama.llama_batch_init(BATCH_TOKENS, 0, 1)
        self._vocabulary_size = len(weights.pieces)
        self._progress = progress
        self._logits: Logits | None = None  # for what follows `held`
        self.size = size
        self.held: tuple[int, ...] = ()  # replaced and never changed, so the loop may read it

    def reach(self, errand: Errand) -> Logits | None:
        """Evaluate what is not held yet. Returns the logits that follow, or None if called off first."""
        tokens = errand.tokens
        if tokens == self.held and self._logits is not None:
            return self._logits
        if not errand.wanted:
            return None
        self.keep(min(shared_start(self.held, tokens), len(tokens) - 1))
        while batch := errand.next_batch(len(self.held), BATCH_TOKENS):
            if not self._decode(batch, errand, logits=len(self.held) + len(batch) == len(tokens)):
                break
        return self._logits

    def keep(self, count: int) -> None:
        self._logits = None
        if count == 0 or not llama.llama_memory_seq_rm(self._memory, 0, count, -1):
            count = 0  # a recurrent model cannot step back
            llama.llama_memory_seq_rm(self._memory, 0, -1, -1)
        self.held = self.held[:count]

    def cut(self, start: int, stop: int) -> None:
        """Take a span out and slide the rest down, which is far cheaper than evaluating the rest again."""
        slid = self.held[:start] + self.held[stop:]
        if len(slid) <= start or not llama.llama_memory_can_shift(self._memory):
            return
        if not llama.llama_memory_seq_rm(self._memory, 0, start, stop):
            return
        llama.llama_memory_seq_add(self._memory, 0, stop, -1, start - stop)
        self.held, self._logits = slid, None
        # The next decode turns the keys to their new places. Aborting it would ruin them; so do it now.
        self.reach(Errand(slid))

    def save(self, path: Path) -> None:
        tokens = (llama.llama_token * len(self.held))(*self.held)
        if not llama.llama_state_seq_save_file(self._context, bytes(path), 0, tokens, len(tokens)):
            path.unlink(missing_ok=True)
            raise OSError("the disk may be full")

    def load(self, path: Path) -> bool:
        tokens, count = (llama.llama_token * self.size)(), ctypes.c_size_t()
        self.keep(0)
        if llama.llama_state_seq_load_file(
            self._context, bytes(path), 0, tokens, self.size, ctypes.byref(count)
        ):
            self.held = tuple(tokens[: count.value])
        else:
            self.keep(0)
        return bool(self.held)

    def free(self) -> None:
        llama.llama_batch_free(self._batch)
        llama.llama_free(self._context)

    def _decode(self, tokens: Tokens, errand: Errand, *, logits: bool) -> bool:
        batch = self._batch
        batch.n_tokens = len(tokens)
        for index, token in enumerate(tokens):
            batch.token[index], batch.pos[index] = token, len(self.held) + index
            batch.n_seq_id[index], batch.seq_id[index][0] = 1, 0
            batch.logits[index] = logits and index == len(tokens) - 1
        llama.llama_set_abort_callback(
            self._context, _FLAG_IS_SET, ctypes.cast(errand.abort, ctypes.c_void_p)
        )
        status = llama.llama_decode(self._context, batch)
        self._progress()
        if status:
            self.keep(len(self.held))
            if status == _ABORTED:
                return False
            raise PotatoError(f"The language model failed with status {status}.", "Run `potato doctor`.")
        self.held += tuple(tokens)
        if logits:
            row = llama.llama_get_logits_ith(self._context, -1)
            self._logits = np.ctypeslib.as_array(row, (self._vocabulary_size,)).copy()
        return True
