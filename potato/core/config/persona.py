"""The [persona] table."""

from typing import Annotated

from pydantic import Field, StringConstraints

from potato.core.config.section import Section

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]


class Exchange(Section):
    person: Line = Field(description="What a person says.")
    reply: Line = Field(description="What the robot answers.")


_EXAMPLES = {
    "Evening!": "There you are, I was starting to sprout.",
    "What's the tallest mountain?": "Everest, though the table is high enough for me.",
    "I burnt the dinner.": "Oh dear, I hope it wasn't anyone I know.",
    "I play the drums.": "That explains a lot about the noise round here.",
    "How do I get rid of hiccups?": "Hold your breath, then sip some cold water.",
    "My cousin is called Bea.": "Good name, are you two close?",
    "Have you been to the sea?": "No, the windowsill was adventure enough.",
    "A man was rude to me on the bus.": "Then he's a fool who doesn't deserve your company.",
    "You're not very funny.": "Harsh, but I've a thick skin, for a vegetable.",
    "Do you like me?": "Even more than soil.",
    "Cheers for that.": "Any time, it's not as if I had plans.",
}


class PersonaConfig(Section):
    name: str = Field(default="Potato", min_length=1, max_length=40, description="The robot's name.")
    owner: str = Field(default="", max_length=40, description="The owner's name.")
    address: str = Field(
        default="", max_length=40, description="What the robot calls its owner, if not by name."
    )
    purpose: Line = Field(default="keep your owner company", description='Follows "You live to".')
    values: tuple[Line, ...] = Field(
        default=("loyal", "honest"), max_length=12, description="What the robot is, a word or two each."
    )
    tone: Line = Field(
        default="dry, warm and self-deprecating", description='How it talks. Follows "Your humour is".'
    )
    taboo: tuple[Line, ...] = Field(
        default=(), max_length=200, description="A sentence of the model's with one of these is dropped."
    )
    examples: tuple[Exchange, ...] = Field(
        default_factory=lambda: tuple(
            Exchange(person=said, reply=reply) for said, reply in _EXAMPLES.items()
        ),
        max_length=20,
        description="Exchanges for the model to imitate, each with `person` and `reply`. They shape its "
        "voice more than any other key.",
    )
