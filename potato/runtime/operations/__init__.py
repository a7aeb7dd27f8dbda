"""One module for each command that the CLI and HTTP share."""

COMMANDS = {
    "backup": "Take or list verified backups.",
    "clock": "Give an offline board the time.",
    "doctor": "Check every part, and name the fix for what is wrong.",
    "dreams": "Read the dream diary.",
    "fears": "List fear memories, traumas and their floors.",
    "home": "Tell Potato where home is.",
    "judge": "Ask the judge a yes-or-no question about a text.",
    "ledger": "Show what each mechanism has done.",
    "memory": "Search, add, erase, export and import memories.",
    "mute": "Silence the speaker, or give it back its voice.",
    "people": "Enrol, list and forget faces.",
    "reset": "Start this identity afresh.",
    "restore": "Go back to a backup.",
    "say": "Say one thing, and hear the reply.",
    "sleep": "Sleep and dream now.",
    "speak": "Speak a text as a reply would be spoken.",
    "status": "Show feelings with their causes, devices and jobs.",
    "therapy": "Recall one fear in safety.",
    "timers": "List and cancel timers and reminders.",
    "volume": "Show or set the volume.",
}
