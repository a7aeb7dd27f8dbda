"""Whisper's safetensors to whisper.cpp's file: a header, the mel filters, the vocabulary, the tensors."""

import json
import struct
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import BinaryIO

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Type
from gguf.vocab import bytes_to_unicode

from potato.inference.pulling.safetensors import Tensor, tensors

FILES = ("config.json", "preprocessor_config.json", "vocab.json", "model.safetensors")
_MAGIC = int.from_bytes(b"ggml")
_HEADER = (
    "vocab_size",
    *("max_source_positions", "d_model", "encoder_attention_heads", "encoder_layers"),
    *("max_target_positions", "d_model", "decoder_attention_heads", "decoder_layers"),
    "num_mel_bins",
)
# From Transformers' names back to OpenAI's, applied in order.
_RENAMES = (
    ("model.", ""),
    ("layers.", "blocks."),
    ("final_layer_norm", "mlp_ln"),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("layer_norm", "ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
)


def convert(
    source: Mapping[str, Path],
    quantization: str,
    out: Path,
    shown: Callable[[list[Tensor]], Iterable[Tensor]],
) -> None:
    config, preprocessor, ids = (json.loads(source[name].read_bytes()) for name in FILES[:3])
    filters = np.array(preprocessor["mel_filters"], "<f4")
    byte_of = {character: byte for byte, character in bytes_to_unicode().items()}
    file_type = 1000 * gguf.GGML_QUANT_VERSION + gguf.LlamaFileType[f"MOSTLY_{quantization}"]
    with out.open("wb") as file:
        _write_ints(file, _MAGIC, *(config[key] for key in _HEADER), file_type, *filters.shape)
        file.write(filters.tobytes())
        _write_ints(file, len(ids))
        for token in sorted(ids, key=ids.get):
            _write_ints(file, len(token))
            file.write(bytes(byte_of[character] for character in token))
        for tensor in shown(list(tensors(source["model.safetensors"]))):
            _write_tensor(file, tensor, Type[quantization])


def _write_tensor(file: BinaryIO, tensor: Tensor, asked: Type) -> None:
    name, values = tensor.name, tensor.read()
    for theirs, ours in _RENAMES:
        name = name.replace(theirs, ours)
    kind = Type.F32 if values.ndim == 1 or "positional" in name else Type.F16 if "conv" in name else asked
    if "conv" in name and values.ndim == 1:
        values = values[:, np.newaxis]
    _write_ints(file, values.ndim, len(name), kind, *reversed(values.shape))
    file.write(name.encode())
    file.write(gguf.quantize(values, kind).tobytes())


def _write_ints(file: BinaryIO, *numbers: int) -> None:
    file.write(struct.pack(f"<{len(numbers)}i", *numbers))
