"""A GGUF file in memory, with its vocabulary and chat template, through llama.cpp's C bindings."""

import ctypes
import logging
from collections import deque
from collections.abc import Callable
from pathlib import Path

import llama_cpp as llama
from jinja2 import TemplateError
from llama_cpp.llama_chat_format import CHATML_CHAT_TEMPLATE, Jinja2ChatFormatter

from potato.core.errors import PotatoError
from potato.inference.chat import Chat, Message, Template
from potato.inference.shelf import ModelDamaged

log = logging.getLogger(__name__)
_GGML_ERROR = 4
_errors: deque[str] = deque(maxlen=8)


def _note_error(level: int, text: bytes, _: object) -> None:
    if level == _GGML_ERROR:
        _errors.append(text.decode(errors="replace").strip())


_log_callback = llama.llama_log_callback(_note_error)


class Weights:
    def __init__(self, path: Path, gpu_layers: int, going_on: Callable[[], bool]) -> None:
        """`going_on` is asked after each tensor, so that a shutdown need not wait for the rest."""
        llama.llama_log_set(_log_callback, ctypes.c_void_p(0))
        llama.llama_backend_init()
        self.on_gpu = gpu_layers != 0 and bool(llama.llama_supports_gpu_offload())
        params = llama.llama_model_default_params()
        params.n_gpu_layers = gpu_layers if self.on_gpu else 0
        # Weights are repacked for the CPU as they load. Mapping the file as well would hold them twice.
        params.load_mode = llama.LLAMA_LOAD_MODE_NONE
        params.progress_callback = llama.llama_progress_callback(lambda *_: going_on())
        _errors.clear()
        model = llama.llama_model_load_from_file(bytes(path), params)
        if not model:
            reason = _errors[0].rpartition(": ")[2] if _errors else "it was interrupted"
            raise ModelDamaged(
                f"{path} does not load as a language model: {reason}.",
                "Run `potato models pull --verify`, or correct models.llm in the config.",
            )
        self.model = model
        about = path.stat()
        # What a saved cache depends on.
        self.identity = (
            f"{path.resolve()} {about.st_size} {about.st_mtime_ns} {self.on_gpu} {llama.__version__}"
        )
        self.retired = False  # set on the loop, which tokenizes, before another thread frees the model
        self._read_vocabulary()
        try:
            self.chat = Chat(self, self._template())
            self.chat.prompt([Message("user", "Hello")])
        except (TemplateError, ValueError) as error:
            self.free()
            raise ModelDamaged(
                f"The chat template in {path} does not work: {error}.", "Set models.llm to another model."
            ) from None

    def tokenize(self, text: str) -> list[int]:
        self.check_loaded()
        data = text.encode(errors="replace")
        out = (llama.llama_token * (len(data) + 2))()
        count = llama.llama_tokenize(self._vocab, data, len(data), out, len(out), False, False)
        return list(out[:count])

    def check_loaded(self) -> None:
        if self.retired:
            raise PotatoError("The language model has shut down.", "Start Potato again.")

    def free(self) -> None:
        llama.llama_model_free(self.model)

    def _read_vocabulary(self) -> None:
        vocab = llama.llama_model_get_vocab(self.model)
        assert vocab is not None
        self._vocab = vocab
        buffer = ctypes.create_string_buffer(1024)
        pieces: list[bytes] = []
        self.control: dict[str, int] = {}
        endings = set()
        for token in range(llama.llama_vocab_n_tokens(vocab)):
            length = llama.llama_token_to_piece(vocab, token, buffer, len(buffer), 0, False)
            pieces.append(ctypes.string_at(buffer, max(length, 0)))
            if length == 0:
                self.control[self._text(token)] = token
            if length == 0 or llama.llama_vocab_is_eog(vocab, token):
                endings.add(token)
        self.control.pop("", None)
        self.pieces = pieces
        self.endings = frozenset(endings)  # a reply that reaches any control token is over
        self.start = [llama.llama_vocab_bos(vocab)] if llama.llama_vocab_get_add_bos(vocab) else []

    def _text(self, token: int) -> str:
        return llama.llama_vocab_get_text(self._vocab, token).decode(errors="replace") if token >= 0 else ""

    def _template(self) -> Template:
        own = llama.llama_model_chat_template(self.model, None)
        formatter = Jinja2ChatFormatter(
            own.decode() if own else CHATML_CHAT_TEMPLATE,
            eos_token=self._text(llama.llama_vocab_eos(self._vocab)),
            bos_token=self._text(llama.llama_vocab_bos(self._vocab)),
        )

        def render(messages: list[dict[str, str]], reply: bool) -> str:
            formatter.add_generation_prompt = reply
            return formatter(messages=messages, enable_thinking=False).prompt  # type: ignore[arg-type]

        return render
