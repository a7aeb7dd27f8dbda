"""Reading a LoCoMo file: long conversations, and questions that name the turns which answer them."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from potato.core.errors import BadInput

MAX_BYTES = 64 << 20
UNANSWERABLE = 5  # the category whose questions have no answer in the conversation


@dataclass(frozen=True)
class Turn:
    label: str  # "D3:14"
    speaker: str
    text: str


@dataclass(frozen=True)
class Sitting:
    start: datetime
    turns: tuple[Turn, ...]


@dataclass(frozen=True)
class Question:
    text: str
    evidence: frozenset[str]


@dataclass(frozen=True)
class Conversation:
    name: str
    sittings: tuple[Sitting, ...]
    questions: tuple[Question, ...]


def read(path: Path) -> list[Conversation]:
    """Evidence that names no turn is dropped, and then a question that has none left."""
    hint = "Give a file in the form of locomo10.json, from github.com/snap-research/locomo."
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadInput(f"{path} is larger than {MAX_BYTES >> 20} MB.", hint)
        samples = json.loads(content.decode("utf-8-sig"))
        found = [_conversation(sample) for sample in ([samples] if isinstance(samples, dict) else samples)]
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.", "Check the path.") from None
    except KeyError as error:
        raise BadInput(f"{path} is not a LoCoMo file: {error} is missing.", hint) from None
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput(f"{path} is not a LoCoMo file: {error}.", hint) from None
    if not (found := [conversation for conversation in found if conversation.questions]):
        raise BadInput(f"{path} has no question with evidence in categories 1 to 4.", hint)
    return found


def _conversation(sample: dict[str, Any]) -> Conversation:
    said = sample["conversation"]
    numbers = sorted(int(key[8:]) for key in said if re.fullmatch(r"session_\d+", key))
    sittings = tuple(
        Sitting(
            datetime.strptime(said[f"session_{n}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC),
            tuple(
                Turn(t["dia_id"], t["speaker"], t["text"]) for t in said[f"session_{n}"] if t["text"].strip()
            ),
        )
        for n in numbers
    )
    labels = {turn.label for sitting in sittings for turn in sitting.turns}
    questions = [
        Question(qa["question"], frozenset(labels & {*re.findall(r"D\d+:\d+", str(qa.get("evidence")))}))
        for qa in sample["qa"]
        if int(qa["category"]) != UNANSWERABLE
    ]
    return Conversation(str(sample.get("sample_id", "")), sittings, tuple(q for q in questions if q.evidence))
