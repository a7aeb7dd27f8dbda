"""The threads that compute for both contexts. llama-cpp-python does not bind these calls."""

import ctypes
import os

import llama_cpp

_library = llama_cpp.llama_cpp._lib  # finds ggml's symbols too, through its dependencies
_MOST_CORES = 512


class _Params(ctypes.Structure):
    _fields_ = (
        ("cpumask", ctypes.c_bool * _MOST_CORES),
        ("n_threads", ctypes.c_int),
        ("prio", ctypes.c_int),
        ("poll", ctypes.c_uint32),
        ("strict_cpu", ctypes.c_bool),
        ("paused", ctypes.c_bool),
    )


class Pool:
    """Made on the model's thread, which is one of the pool. Between decodes the others sleep."""

    def __init__(self, threads: int) -> None:
        cores = os.sched_getaffinity(0)
        self.threads = min(threads, len(cores))
        params = _Params(n_threads=self.threads, poll=0)
        # Within a decode the threads wait for each other by spinning. If other work crowds two of them onto
        # one core, each wait lasts a whole time slice, so with no core to spare each gets its own.
        if self.threads == len(cores) and max(cores) < _MOST_CORES:
            params.strict_cpu = True
            for core in cores:
                params.cpumask[core] = True
        _library.ggml_threadpool_new.restype = ctypes.c_void_p
        self._pool = ctypes.c_void_p(_library.ggml_threadpool_new(ctypes.byref(params)))

    def attach(self, context: llama_cpp.llama_context_p) -> None:
        _library.llama_attach_threadpool(ctypes.c_void_p(context), self._pool, self._pool)

    def free(self) -> None:
        _library.ggml_threadpool_free(self._pool)
