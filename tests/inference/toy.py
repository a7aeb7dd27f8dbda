"""A Llama with random weights, small enough to convert in a test and to check against plain numpy."""

import json

import numpy as np
from gguf.vocab import bytes_to_unicode

from potato.inference.pulling import smollm

WIDTH, HEADS, KV_HEADS, THETA = 64, 4, 2, 10_000
CONTROL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
TOKENS = [*CONTROL, *bytes_to_unicode().values(), "th"]
LAYER = "model.layers.0."


def weights():
    shapes = {
        "model.embed_tokens": (len(TOKENS), WIDTH),
        "model.norm": (WIDTH,),
        LAYER + "input_layernorm": (WIDTH,),
        LAYER + "post_attention_layernorm": (WIDTH,),
        LAYER + "self_attn.q_proj": (WIDTH, WIDTH),
        LAYER + "self_attn.k_proj": (WIDTH * KV_HEADS // HEADS, WIDTH),
        LAYER + "self_attn.v_proj": (WIDTH * KV_HEADS // HEADS, WIDTH),
        LAYER + "self_attn.o_proj": (WIDTH, WIDTH),
        LAYER + "mlp.gate_proj": (96, WIDTH),
        LAYER + "mlp.up_proj": (96, WIDTH),
        LAYER + "mlp.down_proj": (WIDTH, 96),
    }
    random = np.random.default_rng(0)
    drawn = {name: random.normal(len(shape) == 1, 0.2, shape).astype("f4") for name, shape in shapes.items()}
    return {name: (values.view("u4") >> 16 << 16).view("f4") for name, values in drawn.items()}  # bfloat16


def safetensors(tensors):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, values in tensors.items():
        raw = (values.astype("f4").view("u4") >> 16).astype("<u2").tobytes()
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": [len(data), len(data + raw)]}
        data += raw
    described = json.dumps(header).encode()
    return len(described).to_bytes(8, "little") + described + data


def repository(template=CHATML):
    """The files as the hub would have them."""
    config = {
        "hidden_size": WIDTH,
        "intermediate_size": 96,
        "num_hidden_layers": 1,
        "num_attention_heads": HEADS,
        "num_key_value_heads": KV_HEADS,
        "max_position_embeddings": 2048,
        "rope_theta": THETA,
        "rms_norm_eps": 1e-5,
        "bos_token_id": 1,
        "eos_token_id": 2,
    }
    tokenizer = {
        "model": {"vocab": {token: n for n, token in enumerate(TOKENS)}, "merges": ["t h"]},
        "added_tokens": [{"content": token, "special": True} for token in CONTROL],
    }
    texts = [json.dumps(each).encode() for each in (config, tokenizer, {"chat_template": template})]
    tensors = safetensors({f"{name}.weight": values for name, values in weights().items()})
    return dict(zip(smollm.FILES, [*texts, tensors], strict=True))


def gguf_in(folder, template=CHATML):
    for name, data in repository(template).items():
        (folder / name).write_bytes(data)
    smollm.convert({name: folder / name for name in smollm.FILES}, "Q8_0", folder / "toy.gguf", iter)
    return folder / "toy.gguf"


def reference_logits(tokens):
    """The forward pass as Transformers defines it, which rotates the two halves of each head."""
    w = {name.removeprefix(LAYER): values for name, values in weights().items()}
    size = WIDTH // HEADS
    angles = np.arange(len(tokens))[:, None] * THETA ** (-np.arange(0, size, 2) / size)

    def normed(x, name):
        return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5) * w[name]

    def heads(x, name):
        split = (x @ w[f"self_attn.{name}"].T).reshape(len(tokens), -1, size).swapaxes(0, 1)
        return split.repeat(HEADS // len(split), axis=0)

    def rotated(x):
        a, b = np.split(x, 2, axis=-1)
        return np.concatenate(
            [a * np.cos(angles) - b * np.sin(angles), b * np.cos(angles) + a * np.sin(angles)], -1
        )

    x = w["model.embed_tokens"][list(tokens)]
    h = normed(x, "input_layernorm")
    attention = np.exp(
        rotated(heads(h, "q_proj"))[:, -1:] @ rotated(heads(h, "k_proj")).swapaxes(1, 2) / size**0.5
    )
    mixed = (attention / attention.sum(-1, keepdims=True) @ heads(h, "v_proj")).ravel()
    x = x[-1] + mixed @ w["self_attn.o_proj"].T
    h = normed(x, "post_attention_layernorm")
    gate = h @ w["mlp.gate_proj"].T
    x = x + (gate / (1 + np.exp(-gate)) * (h @ w["mlp.up_proj"].T)) @ w["mlp.down_proj"].T
    return normed(x, "model.norm") @ w["model.embed_tokens"].T
