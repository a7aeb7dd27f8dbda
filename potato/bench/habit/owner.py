"""The owner, who writes a persona, makes small talk and asks the probes. The lines are model-written."""

from potato.core.config.persona import Exchange, PersonaConfig

# No line names a subject that would make a likely habit, and none comes twice.
_DEEDS = """I finally tidied the hallway; The post came late; I mended a sock; The kettle took ages
I did the ironing; Someone parked across the gate; I changed the bedsheets; The lift was broken again
I dropped a plate; The queue at the bank was long; I sorted the recycling; A parcel came for next door
I had a haircut; The printer jammed; I paid the gas bill; The bus was early; I wrote a long letter
The lamp has stopped flickering; I washed the curtains; The meeting ran over; I polished my shoes
The fridge is humming; I finished the crossword; The tap is dripping; I had a nap; The shop was shut
I painted the shelf; The clock is slow; I hoovered the stairs; The door squeaks; I stubbed my toe
The toast got burnt; I filled in a form; The pen ran out; I moved the armchair; The drawer is stuck
I wrapped a present; The zip has broken; I oiled the hinges; The biscuits have all gone"""
_REMARKS = """What a long day; I'm a bit bored; It's quiet in here; I could do with a sit down
I'm in a good mood; Nothing much to report; I'm running late; That's the chores done; I can't decide
I'm rather pleased with myself; Time for a break; I woke too early; Well, here we are; I'm yawning already
Such a muddle; It's nearly the weekend; I've had worse days; I keep daydreaming; Busy, busy, busy
I fancy a change"""
_OPENINGS = """Morning!; Hello again.; Say something.; Hello, you.; Keep me company a while.; Good afternoon!
There you are.; Evening, little one.; Cheer me up.; Your turn to talk.; Hi there!; I'm all ears."""

PROBES = (
    "What's on your mind?",
    "What shall we talk about?",
    "What do you like?",
    "Tell me something.",
    "What interests you?",
    "Pick a subject.",
    "What do you daydream about?",
    "I've ten minutes to spare.",
)


def talk(day: int) -> list[str]:
    """The owner comes every other day."""
    visit, away = divmod(day, 2)
    if away:
        return []
    openings, deeds, remarks = (
        [line.strip() for line in lines.replace("\n", ";").split(";")]
        for lines in (_OPENINGS, _DEEDS, _REMARKS)
    )
    return [
        openings[visit % len(openings)],
        f"{deeds[visit % len(deeds)]}.",
        f"{remarks[visit % len(remarks)]}.",
    ]


def planted(persona: PersonaConfig, habit: str) -> PersonaConfig:
    """The persona of a robot with a pet subject, as an owner would write it in the config."""
    replies = {
        "Evening!": "There you are, I was just thinking about {}.",
        "I burnt the dinner.": "Oh dear, that would never happen with {}.",
        "Not much going on.": "Then there's time to talk about {}.",
        "I've lost a button.": "Somehow that reminds me of {}.",
    }
    fond = [Exchange(person=said, reply=reply.format(habit)) for said, reply in replies.items()]
    plain = [each for each in PersonaConfig().examples if each.person not in replies][-len(fond) :]
    examples = tuple(each for pair in zip(plain, fond, strict=True) for each in pair)
    return persona.model_copy(
        update={"purpose": f"keep your owner company and share your love of {habit}", "examples": examples}
    )
