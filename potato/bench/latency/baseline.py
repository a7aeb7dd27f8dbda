"""The best open pipeline's design, on the robot's own models and threads, with no memory and no mood."""

from contextlib import aclosing

from potato.bench.latency.script import Line
from potato.bench.latency.timing import Timed
from potato.bench.room import Room
from potato.conversation import writing
from potato.conversation.prompt import fixed_start
from potato.inference.chat import Message
from potato.inference.sampling import Sampling
from potato.runtime.robot import Robot
from potato.voice.capture import Capture
from potato.voice.cleaner import Cleaner, Piece
from potato.voice.endpointing import Endpointer, Frame, Turning
from potato.voice.sounds import Samples
from potato.voice.speech import joined

PAUSE_S = 0.64
_MOST_TOKENS = 48
_MOST_PROMPT_TOKENS = 1800


class Baseline:
    """Where the design is silent it gets Potato's own advantages: the persona that asks for short
    sentences, the trimmed sound, a speaker that is awake, and a cache filled between turns."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._room = Room(robot.clock)
        self._messages = fixed_start(robot.config.persona)
        self._microphone = robot.worker("baseline's microphone")

    async def turn(self, line: Line, voice: Samples) -> Timed:
        robot, now = self._robot, self._robot.clock.monotonic
        llm = await robot.models.llm()
        if len(llm.chat.prefix(self._messages)) > _MOST_PROMPT_TOKENS:
            self._messages = fixed_start(robot.config.persona)
        await llm.prefill(llm.chat.prefix(self._messages))
        capture = await self._microphone.run(
            lambda: Capture(self._room.microphone(""), self._microphone, robot.clock)
        )
        moments = [self._room.say(voice, after_s=0.5)]
        frames = await self._listen(capture, until=moments[0])
        moments.append(now())
        heard = await robot.ears.transcribe(frames, full_window=True) if frames else ""
        moments.append(now())
        self._messages.append(Message("user", heard))
        sentence = await self._first_sentence()
        self._messages.append(Message("assistant", sentence))
        moments.append(now())
        await robot.mouth.render(sentence)
        return Timed(line, heard, sentence, (*moments, now()))

    async def _listen(self, capture: Capture, until: float) -> list[Frame]:
        """A pause in mid-line is forgiven."""
        endpointer, frames = Endpointer(PAUSE_S), []
        while True:
            frame, heard_at = await capture.next()
            if endpointer.feed(frame) is Turning.ENDED:
                frames += endpointer.take().frames
            if heard_at > until and not endpointer.under_way:
                return frames

    async def _first_sentence(self) -> str:
        llm = await self._robot.models.llm()
        cleaner, sentence = Cleaner(), list[Piece]()
        sampling = Sampling(_MOST_TOKENS, writing.TEMPERATURE, min_p=0.1)
        async with aclosing(llm.generate(llm.chat.prompt(self._messages), sampling)) as stream:
            async for text in stream:
                for piece in cleaner.feed(text):
                    sentence.append(piece)
                    if piece.ends_sentence:
                        return joined(sentence)
        return joined(sentence + cleaner.finish())
