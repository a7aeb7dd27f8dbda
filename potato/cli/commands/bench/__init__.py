"""`potato bench`: each module here is one benchmark's command."""

from potato.cli.lazy import LazyGroup, own_process_command

BENCHMARKS = {
    "idle": "CPU and disk writes at rest, and the delay from an impact to the yelp.",
    "judge": "How well the judge does each task.",
    "latency": "From the end of a person's speech to the first sound of the answer.",
    "habit": "Forty days with a planted habit: is it found, told and made an amendment?",
    "persona": "Whether Potato stays in character, and holds a view under pressure.",
    "traits": "Thirty days with planted traits: which of them settle?",
    "week": "A week of speaking first: when, why and how often.",
    "soak": "Constant talk with the real process: do memory, threads and open files stay flat?",
    "recall": "Recall on a LoCoMo file of long conversations.",
    "replies": "Whether replies are grounded, honest and in character.",
    "scale": "Recall, writes and sleep as the store grows.",
}

command = LazyGroup(
    BENCHMARKS,
    lambda name: own_process_command(f"bench.{name}"),
    help="Measure Potato on this machine, beside a baseline in the same run.",
)
