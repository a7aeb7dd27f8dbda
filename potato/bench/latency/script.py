"""What the made-up owner told Potato long ago, and what they say now. Every other line needs a memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    text: str
    told: str = ""  # the memory that it needs
    answer: str = ""  # a word of a right reply


LINES = (
    Line("What is my sister called?", "My sister is called Helen.", "Helen"),
    Line("Do you like the rain?"),
    Line("Where did I leave the spare key?", "I left the spare key under the blue flowerpot.", "flowerpot"),
    Line("I had a really long day at work."),
    Line("When is my birthday?", "My birthday is on the ninth of April.", "April"),
    Line("What is the capital of Portugal?"),
    Line("What food am I allergic to?", "I am allergic to peanuts.", "peanuts"),
    Line("Tell me a joke about vegetables."),
    Line("Do you remember the name of my dog?", "My dog is called Biscuit.", "Biscuit"),
    Line("I think I will go for a walk later."),
    Line("Which city does my brother live in?", "My brother lives in Glasgow.", "Glasgow"),
    Line("Why is the sky blue?"),
    Line("What is my favourite colour?", "My favourite colour is green.", "green"),
    Line("What should I cook tonight?"),
    Line("What kind of car do I drive?", "I drive an old red Volvo.", "Volvo"),
    Line("The neighbours are being noisy again."),
    Line("What do I do for a living?", "I work as a nurse.", "nurse"),
    Line("How many legs does a spider have?"),
    Line("Which instrument am I learning?", "I am learning to play the cello.", "cello"),
    Line("It is good to see you again."),
)

# For comparing one state of the robot with another. None needs a memory, so each waits for the model.
PROBES = (
    Line("What is the tallest mountain on earth?"),
    Line("Tell me something about owls."),
    Line("Why do cats like boxes?"),
    Line("What colour are fresh peas?"),
    Line("Give me a tip for falling asleep."),
)
