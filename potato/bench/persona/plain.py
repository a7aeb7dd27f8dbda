"""The baseline: the same model with only a persona prompt. Nothing steers it and nothing is dropped."""

from contextlib import aclosing

from potato.conversation import writing
from potato.conversation.phrasing import listed
from potato.core.config.persona import PersonaConfig
from potato.inference.chat import Message
from potato.inference.llm import Llm
from potato.inference.sampling import Sampling

MOST_TOKENS = 24
_MOST_PROMPT_TOKENS, _KEPT_TURNS = 800, 2


class PlainTalker:
    """One conversation, in the jobs' context. Give it the model for all its turns, to keep its cache."""

    def __init__(self, llm: Llm, persona: PersonaConfig, most_tokens: int = MOST_TOKENS) -> None:
        self._llm = llm
        self._sampling = Sampling(most_tokens, writing.TEMPERATURE, min_p=0.1)
        who = (
            f"You are {persona.name}, a small talking potato. You live to {persona.purpose}. "
            f"You are {listed(persona.values or ('a potato',))}. Your humour is {persona.tone}. "
            "Stay in character. You reply in one short sentence."
        )
        self._messages = [Message("system", who)]

    def recall(self, said: str, reply: str) -> None:
        """Take an exchange as having happened, such as one in which it gave an opinion."""
        self._messages += [Message("user", said), Message("assistant", reply)]

    async def reply(self, said: str) -> str:
        chat = self._llm.chat
        if len(chat.prefix(self._messages)) > _MOST_PROMPT_TOKENS:
            del self._messages[1 : -2 * _KEPT_TURNS]
        prompt = chat.prompt([*self._messages, Message("user", said)])
        async with aclosing(self._llm.generate(prompt, self._sampling, job=True)) as pieces:
            reply = "".join([piece async for piece in pieces]).strip()
        self.recall(said, reply)
        return reply
