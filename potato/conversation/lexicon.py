"""The English that Potato needs to tell whether a remembered sentence answers a question.

An embedder puts "brother" as near to "sister" as "pills" to "tablets". These lists draw that line.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(group.split()) for group in text.split(";"))


FIRST_PERSON = _words("i me my mine myself we us our ours")
PREPOSITIONS = _words(
    """about above across after against along around as at before behind below beneath beside between by down
    during for from in inside into near next of off on onto opposite out outside over since through till to
    under underneath until up with without"""
)
AUXILIARIES = _words(
    "am is are was were be been being do does did have has had having will would can could shall should"
    " may might must"
)
FUNCTION_WORDS = (FIRST_PERSON | PREPOSITIONS | AUXILIARIES) | _words(
    """a an the this that these those some any all each every no not never and or but so if then than because
    you your yours he him his she her hers it its they them their there here who whom whose what which when
    where why how whether while very really just quite too also again ever still yet now currently usually
    normally often always actually exactly please own one ones thing things something anything stuff kind sort
    type much many more most lot bit way right okay ok oh um uh well yes yeah hey hi anyway else s today
    yesterday tonight tomorrow earlier recently lately already anymore back away supposed meant"""
)

# Words that leave a noun what it was: "my next appointment" is "my appointment".
QUALIFIERS = _words(
    "next last usual regular current new little main typical latest own dear lovely very exact full kind"
    " sort type"
    " ever usually normally really actually still always just often currently"
)
SINGLING_OUT = _words("first second third middle old previous former other worst ex")
VAGUE_NOUNS = _words("address group number order day date time night details brand make model part situation")
# Nothing else stands in for these.
ATTRIBUTES = _words("colour size surname")

# Verbs that a paraphrase drops or swaps freely: "where did I put it" is answered by "it is in the shed".
LIGHT_VERBS = _words(
    """put leave left keep kept go goes going gone went get gets getting got take takes taking took taken see
    seeing seen saw make makes made use uses used find found need needs want wants wanted come comes coming
    came happen happens happening happened doing done store stored hide hid hidden wear wears start starts
    begin begins due plan planning planned try trying look looking located held say says said tell tells told
    talk talked know think"""
)

# Wordings that count as one word.
PHRASES = {
    r"for a living|for work|line of work": "job",
    r"how old|years? old": "age",
    r"how tall": "height",
    r"(lives? )?next door": "neighbour",
    r"(to|at|from|after) work": r"\1 office",
    r"(go|goes|going) to (bed|sleep)": "bedtime",
    r"can not i (stand|bear)": "do i hate",
    r"(can not|do not|does not) (stand|bear|abide)": "hate",
    r"(like|love|enjoy)s? (the )?(best|most)": "favourite",
    r"(grow|grew|grown|growing|brought) up|home ?town": "grew",
    r"as a (kid|child|boy|girl)|when i was (young|little|small)(er)?": "",
    r"at the moment|these days|right now|by the way|of all time": "",
    r"(phone|mobile|cell|telephone) number": "phone number",
    r"date of birth": "birthday",
    r"(last|family) name": "surname",
    r"first name": "name",
    r"other half": "partner",
    r"(mother|father|sister|brother|son|daughter) ?in ?law": r"\1inlaw",
    r"(tv|television) (show|series|programme|program)": "series",
    r"(dry|work|check)(ing|s|ed)? out": r"\1out",
    r"(?<!got )(?<!get )(?<!went )(?<!moved )(?<!ran )into$": "like",
    r"(wi) (fi)|(e) (mail)": r"\1\2\3\4",
    r"time of (the )?year": "season",
    r"(get|got|getting) up": "wake",
    r"(give|gave|given) up": "quit",
    r"(earn|make) (my|a|his|her) (money|living)": "job",
    r"pass(ed)? away": "die",
    r"working on": "",
    r"closest": "best",
    r"(going out with|dating)": "partner",
}

# The first word of a group stands for the rest. Stemming covers regular endings.
PEOPLE = _groups(
    """mother mum mom mummy mommy mam mama; father dad daddy papa; sister sis; brother bro; son boy; daughter
    girl; wife; husband hubby; partner spouse; girlfriend; boyfriend; fiance fiancee; grandmother grandma
    granny gran nan nana; grandfather grandpa grandad granddad; grandson; granddaughter; grandchild
    grandchildren grandkid; grandparent; aunt auntie aunty; uncle; cousin; niece; nephew; child children kid;
    baby; parent; sibling; twin; motherinlaw; fatherinlaw; sisterinlaw; brotherinlaw; soninlaw; daughterinlaw;
    godson; goddaughter; friend mate pal buddy; neighbour neighbor; flatmate roommate housemate; boss manager
    supervisor; colleague coworker workmate; landlord landlady; doctor gp physician; dentist; optician
    optometrist; vet veterinarian; teacher tutor instructor; coach trainer; hairdresser barber; plumber;
    electrician; mechanic; lawyer solicitor attorney; accountant; therapist counsellor; physio
    physiotherapist; cleaner; babysitter nanny; pet; cat kitten kitty; dog puppy pup; rabbit bunny; hamster;
    parrot; budgie; tortoise; turtle; goldfish fish; horse pony"""
)
THINGS = _groups(
    """name call; favourite favorite fave fav; colour color; film movie; song tune; book novel; band musician;
    job work occupation profession career employer employ workplace; live reside address; car vehicle;
    surname; bike bicycle; password passcode code pin combination passphrase; wifi internet wireless router;
    phone mobile cellphone telephone; glasses spectacles specs; pill tablet medication medicine meds; holiday
    vacation trip; bin rubbish trash garbage; flat apartment; house home; sofa couch; shop store; football
    soccer; university uni college; dinner supper; food dish meal cuisine; drink drank beverage; eat ate
    eaten; like love enjoy adore fond prefer keen obsessed; hate dislike detest loathe; afraid scared frighten
    terrified fear phobia scare terrify; allergic allergy intolerant intolerance; learn study learnt; teach
    taught; buy bought purchase; sell sold; lend lent borrow loan; meet met; drive drove driven; ride rode;
    run ran; swim swam; write wrote written; give gave given; break broke broken; lose lost; pay paid; speak
    spoke; sing sang; fly flew flight plane; win won; wake woke; sleep slept; bring brought; spend spent; feed
    fed; marry wedding wed; hide hid stash; quit stop; gift present; appointment checkup; exam test; class
    lesson course; team club; tv television telly; hobby pastime; age; birthday; size; grew; height tall;
    author writer; street road avenue lane; fight fought; weigh weight; cost price"""
)

COLOURS = _words(
    "red orange yellow green blue purple pink brown black white grey gray silver gold ginger teal navy beige"
    " turquoise maroon violet cream tabby"
)
DAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = _words("january february march april may june july august september october november december")
TIME_WORDS = (DAYS | MONTHS) | _words(
    """morning afternoon evening night noon midday midnight today tonight tomorrow yesterday week weekend
    weekday fortnight month year ago daily spring summer autumn winter christmas easter pm oclock"""
)
NUMBER_WORDS = _words(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand dozen
    half twice first second third fourth fifth sixth seventh eighth ninth tenth"""
)

# A sentence with any word after the colon also speaks of the word before it.
IMPLIED = {
    "pet": "cat dog rabbit hamster parrot budgie tortoise turtle goldfish horse",
    "animal": "cat dog rabbit hamster parrot budgie tortoise turtle goldfish horse",
    "partner": "wife husband girlfriend boyfriend fiance marry",
    "marry": "wife husband",
    "child": "son daughter baby twin",
    "grandchild": "grandson granddaughter",
    "sibling": "sister brother",
    "parent": "mother father",
    "dog": (
        "labrador retriever collie spaniel terrier poodle greyhound whippet beagle pug dachshund husky"
        " bulldog corgi"
    ),
    "car": (
        "drive park audi bmw fiat ford honda hyundai kia mazda nissan peugeot renault skoda subaru tesla"
        " toyota volkswagen volvo"
    ),
    "degree": "learn graduate",
    "cost": "pay buy",
    "drive": "car van",
    "holiday": "visit fly",
    "travel": "visit fly cycle bus train",
    "age": "turn",
    "height": "foot feet centimetres cm",
    "money": "owe pay cost pounds quid dollars euros",
    "bike": "ride cycle",
    "book": "read",
    "eat": "allergic vegetarian vegan food breakfast lunch dinner",
    "food": "allergic eat",
    "avoid": "allergic",
    "diet": "vegetarian vegan allergic",
    "dietary": "vegetarian vegan allergic",
    "like": "favourite hate",
    "favourite": "like",
    "birthday": "born",
    "born": "birthday",
    "team": "support",
    "support": "team fan",
    "language": "speak",
    "music": "listen band",
    "colour": " ".join(COLOURS),
}

# What may follow "I'm" without being a name.
STATES = _words(
    """fine good great well ok okay alright sorry sure sad happy glad angry mad hungry thirsty sleepy busy
    ill sick cold hot warm late early home back here there off out in up down awake alive alone lonely ready
    free full done lost stuck broke drunk sober afraid nervous anxious upset curious serious right wrong old
    young new tall short single pregnant deaf blind diabetic vegan vegetarian english british scottish irish
    welsh american canadian australian french german italian spanish polish dutch swedish norwegian indian
    chinese japanese christian jewish muslim catholic not so better worse grumpy lazy lucky proud safe away
    outside over stupid silly nothing nobody true false nice lovely bad awful terrible easy hard later crazy
    tired bored excited stressed married retired divorced engaged kidding joking gay bi trans queer black
    white asian african european hispanic latino latina arab russian ukrainian belgian austrian swiss danish
    finnish icelandic greek turkish portuguese brazilian mexican argentinian argentine chilean colombian
    peruvian cuban jamaican nigerian ghanaian kenyan ethiopian somali egyptian moroccan algerian iranian
    persian iraqi syrian lebanese israeli palestinian saudi pakistani bangladeshi bengali punjabi nepali
    afghan korean thai filipino vietnamese taiwanese indonesian malaysian singaporean czech slovak hungarian
    romanian bulgarian serbian croatian albanian lithuanian latvian estonian kurdish cornish kiwi aussie
    hindu sikh buddhist mormon quaker protestant anglican baptist methodist orthodox atheist agnostic labour
    tory democrat republican aries taurus gemini virgo libra scorpio sagittarius capricorn aquarius pisces
    adhd ocd autistic dyslexic hello thanks"""
)
