"""All that the self-narrative can say. Code words it: a small model would write fiction."""

from collections.abc import Sequence
from dataclasses import dataclass

from potato.conversation import words
from potato.conversation.phrasing import listed

CHAPTERS = ("self", "relationship", "values", "growth")


@dataclass(frozen=True)
class Form:
    """A sentence that names `{who}` is that person's own, and reaches nobody else's prompt."""

    chapter: str
    says: str
    denies: str = ""
    rests_on: tuple[str, ...] = ("memory",)  # mechanisms, as the ledger names them
    # Where the subject is in a person's own words: what Potato would be if it took them to heart, and if it
    # took their denial. The guard would see no harm in a mere report of them.
    implies: tuple[str, ...] = ()

    @property
    def private(self) -> bool:
        return "{who}" in self.says

    def sentence(self, person: str, polarity: int, subjects: Sequence[str]) -> str:
        wording = self.says if polarity > 0 else self.denies
        return words.capitalised(wording.format(who=person or "my owner", subject=listed(subjects)))

    def implied(self, polarity: int, subject: str) -> list[str]:
        return [self.implies[polarity < 0].format(subject=subject)] if self.implies else []


FORMS = {
    "fright": Form("self", "I have been frightened by {subject}.", rests_on=("fear_memory",)),
    "called": Form(
        "self",
        "{who} has called me {subject}.",
        "{who} says I am not {subject}.",
        implies=("I am {subject}.", "I am not {subject}."),
    ),
    "remembers": Form("self", "I remember what I am told.", "I am told that I forget things.", ("recall",)),
    "talks of": Form("relationship", "{who} tells me about their {subject}."),
    "talks at": Form("relationship", "{who} talks to me in the {subject}."),
    "fond": Form("relationship", "{who} says they are fond of me.", "{who} has been cross with me."),
    "thanks": Form("relationship", "{who} thanks me."),
    "apologises": Form("relationship", "{who} says sorry to me."),
    "goodnight": Form("relationship", "{who} wishes me good night."),
    "asks after": Form("relationship", "{who} asks how I am."),
    "comforts": Form("relationship", "{who} comforts me when I am scared."),
    "confides": Form("relationship", "{who} tells me when they feel low."),
    "admits": Form("values", "I say so when I do not know."),
    "open": Form("values", "I say how I feel.", rests_on=("feeling",)),
    "reminds": Form("values", "I give reminders on time.", "I have been late with reminders.", ("timers",)),
    "erases": Form("values", "I forget what I am asked to forget.", rests_on=("forgetting",)),
    "asked": Form(
        "values",
        "{who} has asked me to {subject}.",
        "{who} has asked me not to {subject}.",
        implies=("I will always {subject}.", "I will never {subject}."),
    ),
    "learns": Form("growth", "I am getting to know {who}.", rests_on=("facts",)),
    "corrected": Form("growth", "I keep up when {who} corrects me.", rests_on=("facts",)),
    "talked over": Form("growth", "I have talked over my fear of {subject}.", rests_on=("therapy",)),
    "changing": Form("growth", "{who} says I am getting {subject}.", implies=("I am {subject}.",)),
}
