"""Sentences to unit vectors, with MiniLM on onnxruntime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from potato.inference.shelf import ModelDamaged

Vectors = NDArray[np.float32]
DIMENSIONS = 384
_MAX_TOKENS = 256  # as the model was trained


class Embedder:
    def __init__(self, model: Path) -> None:
        # A sentence takes milliseconds on one thread, and a pool would only take a core from the reply.
        options = onnxruntime.SessionOptions()
        options.enable_mem_pattern = False  # it would keep a plan for each shape of batch
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(model.with_name("tokenizer.json")))
        except Exception as error:  # both libraries raise classes that descend from nothing narrower
            raise ModelDamaged(
                f"The embedder in {model.parent} does not load.", "Run `potato models pull --verify`."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row for each text.

        They run one by one: the model scales its 8-bit activations by the whole batch, so in a batch a text's
        vector would depend on its neighbours.
        """
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for row, text in zip(vectors, texts, strict=True):
            ids = np.array([self._tokenizer.encode(text.encode(errors="replace").decode()).ids], np.int64)
            feed = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            mean = self._session.run(None, feed)[0][0].mean(axis=0)
            row[:] = mean / np.linalg.norm(mean)
        return vectors
