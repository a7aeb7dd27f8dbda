"""SmolLM2's safetensors to a quantized GGUF."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Type
from numpy.typing import NDArray

from potato.inference.pulling.safetensors import Tensor, tensors

FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def convert(
    source: Mapping[str, Path],
    quantization: str,
    out: Path,
    shown: Callable[[list[Tensor]], Iterable[Tensor]],
) -> None:
    config, tokenizer, tokenizer_config = (json.loads(source[name].read_bytes()) for name in FILES[:3])
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_file_type(gguf.LlamaFileType[f"MOSTLY_{quantization}"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    _describe_network(writer, config)
    _describe_vocabulary(writer, config, tokenizer)
    writer.add_chat_template(tokenizer_config["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    weights = list(tensors(source["model.safetensors"]))
    for tensor in weights:
        kind = _stored_as(tensor, Type[quantization])
        size = int(np.prod(gguf.quant_shape_to_byte_shape(tensor.shape, kind)))
        name = names.get_name(tensor.name, try_suffixes=(".weight",))
        writer.add_tensor_info(str(name), tensor.shape, np.dtype(np.float32), size, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()

    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for tensor in shown(weights):
        values = tensor.read()
        if count := heads.get(tensor.name.split(".")[-2]):
            values = _pair_rotary_halves(values, count)
        writer.write_tensor_data(gguf.quantize(values, _stored_as(tensor, Type[quantization])))
    writer.close()


def _stored_as(tensor: Tensor, asked: Type) -> Type:
    if len(tensor.shape) == 1:
        return Type.F32
    # The embeddings are also the output layer, where four bits cost the most accuracy.
    return Type.Q8_0 if "embed_tokens" in tensor.name else asked


def _pair_rotary_halves(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Transformers rotates row i of a head with row i + half. llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _describe_vocabulary(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    ids = tokenizer["model"]["vocab"]
    control = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
