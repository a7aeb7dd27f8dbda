"""Whether a person's words close a conversation."""

import re

from potato.conversation import words

_FAREWELL = re.compile(
    r"\b(?:(?<!say )(?<!said )(?:good ?bye|bye|farewell|cheerio|ta ta|ciao)|(?<!a )good ?night"
    r"|nighty? night|^night"
    r"|(?:see|catch) (?:you|ya)(?: (?:later|soon|tomorrow|tonight|around|in|on|at|next|after|this)\b.*|$)"
    r"|(?:talk|speak|chat)(?: to you)? (?:later|soon|tomorrow)|sleep (?:well|tight)$|sweet dreams"
    r"|that (?:is|will be) (?:all|it)(?: for (?:now|today|tonight)|$| thanks?)"
    r"|(?:^|i )(?:have )?(?:got to|gotta|have to|must|need to|(?:would )?better) (?:go|dash|run"
    r"|be off)(?: now|$)"
    r"|i am (?:off(?: now| out| to \w+|$)|(?:going|heading) (?:to bed|to sleep|out now)|leaving(?: now|$)))\b"
)


def is_farewell(said: str) -> bool:
    last = words.sentences(said[-words.LONGEST_CHARS :])[-2:]
    return not said.rstrip().endswith("?") and any(_FAREWELL.search(words.plain(each)) for each in last)
