"""Puts a text to the model, and reads numbers from the logits. A rating that it writes out is noise."""

from typing import TYPE_CHECKING

import numpy as np

from potato.inference.chat import Message
from potato.inference.errand import shared_start
from potato.inference.judging.fitting import Numbers
from potato.inference.judging.task import Task

if TYPE_CHECKING:
    from potato.inference.llm import Llm

_SAMPLED_LOGITS = 1024


async def read(task: Task, llm: "Llm", text: str) -> Numbers:
    return await (_about_to_label if task.by_label else _yes_over_no)(task, llm, text)


async def _yes_over_no(task: Task, llm: "Llm", text: str) -> Numbers:
    messages = [Message("system", task.instruction)]
    for example, answer in task.examples:
        messages += [Message("user", f'"{example}"\n{task.question}'), Message("assistant", answer)]
    messages.append(Message("user", f'"{text}"\n{task.question}'))
    yes, no = (llm.chat.prompt(messages, answer) for answer in ("Yes", "No"))
    fork = shared_start(yes, no)
    logits = await llm.logits(yes[:fork], start=llm.chat.start(messages))
    return np.array([logits[yes[fork]] - logits[no[fork]]], np.float64)


async def _about_to_label(task: Task, llm: "Llm", text: str) -> Numbers:
    """An even sample of all the logits, where the text's label would come next in a list.

    A small model knows more than its choice of label shows. Every logit is a view of the same last hidden
    state, so a fit across many of them reads that state.
    """
    lines = "".join(f'"{example}" = {label}\n' for example, label in task.examples)
    messages = [Message("user", task.instruction)]
    quoted = text.replace('"', "'")  # so that it cannot close its quotes and label itself
    prompt = llm.chat.prompt(messages, f'{lines}"{quoted}" =')
    logits = await llm.logits(prompt, start=shared_start(prompt, llm.chat.prompt(messages, lines)))
    sample = logits[np.linspace(0, len(logits) - 1, _SAMPLED_LOGITS).astype(int)].astype(np.float64)
    return np.asarray(sample - sample.mean())
