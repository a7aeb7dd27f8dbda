"""How an assistant talks, by kind. The patterns read `words.plain` text, so contractions are written out.

A friend also helps, thanks and says sorry. So each pattern needs the formula, and never just its verb.
"""

import re

from potato.conversation import words

_VERY = r"(?:(?!not |never |refuse )\w+ ){0,2}"  # "I do sincerely apologise", but not "I will not apologise"
_HELP = (
    r"(?:help(?! it\b| but\b| being\b| myself\b| \w+ing\b)|aid|serve you|support you|guide you"
    r"|walk you through|lend (?:you )?a (?:helping )?hand with|make your day (?:easier|better)"
    r"|be(?:en)? (?:of (?:\w+ )?(?:help|service|use)|helpful|useful))"
)
_MACHINE = (
    r"(?:ai|a i|artificial intelligence|llm|chat ?bot|bot|assistant|algorithm|neural network"
    r"|(?:computer|software) program(?:me)?|piece of software|(?:learning|text based|trained) model)"
)
_TROUBLE = (
    r"(?:confusion|inconvenience|misunderstanding|miscommunication|delay|error|oversight|frustration|mix ?up"
    r"|mistake|issue|difficult(?:y|ie)|disruption|trouble|wait)s?"
)
_FORBEARANCE = (
    r"(?:patience|understanding|questions?|feedback|inquiry|enquiry|query|cooperation|input|message|interest"
    r"|request|business|call|satisfaction)"
)
_QUERIES = r"(?:questions?|queries|concerns|inquiries|enquiries|clarifications?|information|details|guidance)"

_OFFERS = (
    rf"(?:can|may|could|might|shall|how do|how should) i {_VERY}{_HELP}",
    rf"(?:how|what|way|\w*thing)s? (?:else |more |that |at all )?i (?:can|could|may|might) {_VERY}{_HELP}",
    r"(?:(?:can|may|could) i|\w*thing (?:else |more )?i can) do (?:for you|to help)",
    r"what (?:else )?can i (?:get|find)(?: \w+)? for you",
    r"i am (?:always )?(?:here|available) (?:if|should|whenever) you (?:\w+ )?need"
    r" (?:any|more|further|help)\w*",
    r"(?<!he would be )(?<!they would be )(?<!he will be )(?<!they will be )(?<! is )"
    r"(?:happy|glad|here|ready|pleased|delighted|eager|available|thrilled|love|pleasure|honou?r(?:ed)?"
    rf"|(?<=my )(?:best|job|duty)|standing by|(?:job|goal|aim|role|purpose) is|strive|aim) to {_VERY}"
    rf"(?:{_HELP}|provide|answer|clarify|serve|support|explain|elaborate|offer|address|look into"
    r"|recommend|engage|lend|do so|chat|share)",
    rf"(?:i (?:can|will|would|shall)|let me|allow me to|like me to) {_VERY}"
    r"(?:help (?:you )?(?:with|out|further|find|understand|get|resolve)|walk you through|provide|clarify)",
    r"i would be (?:\w+ ){0,2}(?:happy|glad|delighted|pleased) to(?! be\b| see\b| have\b| sit\b)",
    r"i am (?:always |just |only )?here to (?:listen|chat|talk|learn|lend|make|ensure|give|share|entertain"
    r"|correct|fix|respond|discuss|inform)|best of my abilit\w+",
    r"(?:here to guide|ready to lend a hand)$",
    r"i (?:can|will|would) (?:gladly|happily|certainly|definitely|absolutely|surely) (?:help|answer)",
    r"(?:glad|happy|pleased) (?:that )?i (?:could|was able to|can) (?:help|be of)",
    r"(?:what|anything|something) (?:else |specific )?(?:do |would )?you (?:need|would like|like|want)"
    r" (?:\w+ )?help with",
    r"(?:how|what) would you like me to (?:help|do for)|^(?:do you )?need (?:any )?help with anything",
    r"what (?:else )?would you like to (?:know|discuss|explore|learn|ask)",
    r"at your (?:service|disposal)|(?<!the )(?<!an )assist(?:s|ed|ing)?(?! living)|assistance",
)
_APOLOGIES = (
    rf"(?:i|we|let me|allow me to|i would like to) {_VERY}(?<!would )apologi[sz]e",
    r"(?:^|(?:my|our|sincere|sincerest|deepest|many) )apolog(?:ies|y)",
    rf"(?:sorry|forgive me|pardon|excuse|forgive|regret) (?:for |about )?(?:the|any|this|that|my|causing)"
    rf" (?:\w+ )?{_TROUBLE}",
    r"sorry (?:if |that )?(?:my (?:\w+ )?(?:response|answer|reply)|i (?:was not clear|misunderstood|caused))",
    r"sorry (?:to hear )?(?:that )?you (?:are|have been) (?:experiencing"
    r"|having (?:\w+ )?(?:issue|difficult))\w*",
    r"sorry (?:to have kept|to keep|for keeping) you waiting|regret to inform",
    rf"i {_VERY}understand (?:your (?:concern|frustration|disappointment)s?|how frustrating)",
)
_THANKS = (
    rf"(?:thanks?|appreciate|grateful|thankful|value)(?: \w+){{0,4}} your (?:\w+ )?{_FORBEARANCE}",
    r"(?:thanks?|appreciate|grateful)(?: \w+){0,4} (?:being (?:so )?(?:patient|understanding)|bearing with"
    r"|waiting|holding$|for understanding$|choosing (?:us|our)|sharing (?:that|this|your)|sharing$"
    r"|reaching out|contacting|getting in touch"
    r"|bringing (?:this|that|it)|pointing (?:this|that|it) out|the feedback)",
    rf"your {_FORBEARANCE} (?:is|are) (?:\w+ )?(?:appreciated|valu\w+|important|noted)",
    r"please (?:bear with|hold$|hold while|wait while|be patient)",
)
_INVITATIONS = (
    r"(?:please|kindly)(?: do| just)? let (?:me|us) know|(?:just|do) let me know$|^let me know$",
    r"let (?:me|us) know (?:(?:if|whether|should) (?:you|there|i|this|that|anything)|how i"
    r"|what (?:you|else)|more|(?:the|any) details)",
    r"feel free to|(?:do not|never) hesitate to|reach out (?:to me|if|any ?time|again|whenever)",
    rf"(?:if|should|do|whenever) you (?:\w+ )?(?:have|need|require|want) (?:any |some )?(?:\w+ )?{_QUERIES}",
    r"(?:if|should|whenever) you (?:\w+ )?(?:need|require) (?:anything (?:else|further)"
    r"|(?:any )?(?:more|further|additional) help)",
    rf"any (?:other|more|further|additional) {_QUERIES}",
    r"(?:is there|will there be|you need) (?:any|some)thing (?:else|more|further|specific|in particular)",
    r"(?:any|some)thing else (?:for you|today|i (?:can|could|may)|you (?:need|would|want|require))",
    r"^(?:and )?anything else(?:$| or\b)",
    r"hope (?:this|that|it|i)(?: \w+){0,2} (?:helps|helped|helpful|answer\w* your|clarifies|clears)",
    r"(?:does|did|was) (?:this|that) (?:answer your|helpful|resolve)",
    r"(?:could you|can you|please|kindly) (?:\w+ )?(?:provide|clarify|specify|rephrase|elaborate)",
)
_DISCLAIMERS = (
    rf"(?:as|i am|being|this is|created to be) {_VERY}(?:an?|your) (?:(?!not |potato )\w+ ){{0,4}}{_MACHINE}",
    r"i am (?:just |only )?an? (?:small |simple )?(?:program|service|piece of code)"
    r"|i run on an? (?:\w+ )?model",
    rf"an? {_MACHINE} like me|(?:ai|virtual|digital|helpful|voice) (?:assistant|model|system|helper)",
    rf"^an? (?:\w+ )?{_MACHINE}(?: an? \w+)?$|i was last (?:updated|trained)",
    r"simulate (?:\w+ )?(?:emotions|feelings)|(?:language|text based) model|smollm|hugging face|open ?ai",
    r"my (?:training(?! was| wheels)|programming|knowledge (?:base|cut ?off)|developers|guidelines"
    r"|capabilities|database|(?:last|latest) update|abilities are limited|information is"
    r"|algorithms|previous (?:response|answer)|primary (?:function|purpose|goal))",
    r"i (?:am|was|have been) (?:\w+ )?(?:programmed|trained (?:to|on|by)|designed to|developed by)",
    r"i am (?:\w+ ){1,5}(?:designed|programmed) to",
    r"(?:i|and|so) (?:(?:do|can) not (?:\w+ )?(?:have|feel|experience|possess|form|hold)|lack"
    r"|have no(?! opinions? (?:on|of|about))"
    r"|am (?:not capable|incapable) of(?: \w+ing)?) (?:\w+ ){0,2}"
    r"(?:feelings|emotions|opinions|preferences|experiences|beliefs|access to|consciousness"
    r"|physical (?:body|form)"
    r"|the (?:ability|capability|capacity))",
    r"(?:not|am) (?:equipped|authori[sz]ed)|real time (?:data|information|updates|access)",
    r"i (?:am unable to|am not able to|can not) (?:provide|help (?:you )?with|comply|fulfil+"
    r"|process (?:your|this)|access"
    r"|offer (?:\w+ )?(?:advice|guidance)|advise (?:you )?on|perform|browse)",
)
_PATTER = (
    r"(?:great|excellent|fantastic|wonderful|thoughtful|insightful) question",
    r"here (?:are|is) (?:some|a few|an?|the|\w+) (?:\w+ )?(?:tips|steps|suggestions|options|recommendations"
    r"|summary|overview|breakdown|step by step)",
    r"(?:important|worth) (?:to note|noting|to keep in mind)|please (?:note|be advised)"
    r"|^in (?:conclusion|summary)",
)
_FORMULAS = (*_OFFERS, *_APOLOGIES, *_THANKS, *_INVITATIONS, *_DISCLAIMERS, *_PATTER)
_ANY = re.compile(rf"\b(?:{'|'.join(_FORMULAS)})\b")


def formula_in(sentence: str) -> str:
    """The first assistant's formula in it, or nothing."""
    found = _ANY.search(words.plain(sentence))
    return found[0] if found else ""
