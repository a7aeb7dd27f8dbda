"""The model's share of a reply."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing

from potato.conversation.gate import Gate
from potato.conversation.phrasing import Phrasing
from potato.conversation.plans import Plan, Route
from potato.conversation.prompt import Prompt

TOKENS_A_SENTENCE = 36
TEMPERATURE = 0.4
_NEVER_WRITTEN = "*[]#`<>_"


async def write(
    prompt: Prompt,
    said: str,
    plan: Plan,
    gate: Gate,
    earlier: Sequence[str],
    go_on: Callable[[], Awaitable[bool]],
) -> None:
    """Stream the model through the gate. It gets a second try only if the first left nothing to say.

    `go_on` is awaited between tokens, and ends the reply by returning False.
    """
    from potato.inference.sampling import Sampling

    llm = prompt.llm
    tokens = prompt.for_reply(said, plan.note, plan.opening + plan.lead)
    avoided = [llm.chat.tokens(reply) for reply in earlier]
    banned = llm.chat.containing(_NEVER_WRITTEN)
    most = TOKENS_A_SENTENCE * (plan.sentences + (not plan.opening))
    for _ in range(2):
        gate.begin(plan.sentences)
        gate.feed(plan.lead)
        if not await go_on():
            return
        written: list[str] = []
        sampling = Sampling(
            most,
            TEMPERATURE,
            min_p=0.1,
            avoid=tuple(avoided),
            banned=banned,
            min_tokens=0 if plan.opening else 4,
        )
        async with aclosing(llm.generate(tokens, sampling)) as stream:
            async for text in stream:
                written.append(text)
                gate.feed(text)
                if gate.full or not await go_on():
                    break
        gate.end(complete=len(written) < most - 4)
        if gate.said or not await go_on():
            return
        # The same first word would lead to the same sentence.
        banned |= frozenset(llm.chat.tokens("".join(written))[:1])


def instead(plan: Plan, say: Phrasing) -> str:
    """For when the model gave nothing fit to say, or is not loaded."""
    if plan.route is Route.FACT:
        return say("Noted.", "I'll remember that.", "That's safe with me.")
    return say(
        "You've stumped me. It doesn't take much.", "I have no words, but I'm listening.", "Hm. Go on."
    )
