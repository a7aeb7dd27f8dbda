"""Starts `potato ARGUMENTS` without the LLM for each line of input. Prints its pid, then its exit code.

Each is forked after the imports, which would otherwise take most of the time.
"""

import os
import sys
from functools import partial
from importlib import import_module

from potato.cli.main import main
from potato.rig import real_time

for name in ("onnxruntime", "tokenizers", "potato.runtime.turn.dialogue"):
    import_module(name)
real_time.Robot = partial(real_time.Robot, llm=False)

while sys.stdin.readline():
    if pid := os.fork():
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
    else:
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        main()
