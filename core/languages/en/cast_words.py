"""The English words that tell a person's name from other capitalised words."""

from core.languages.en.titles import COMMON_TITLES
from core.languages.gender import Gender


def words(listed: str) -> frozenset[str]:
    """Make a set from a list of words that spaces part."""
    return frozenset(listed.split())


TITLES: dict[str, Gender | None] = {
    **COMMON_TITLES,
    **dict.fromkeys(words("m signor señor senor earl marquis viscount friar grandpa grandfather cap'n"), "male"),
    **dict.fromkeys(words("signora signorina señora senora doña fräulein baroness marquise missus"), "female"),
    **dict.fromkeys(words("aunty auntie granny grandma grandmother widow"), "female"),
    **dict.fromkeys(words("cousin nurse corporal col gen lt sgt superintendent bishop parson pastor senator"), None),
}

ALSO_GIVEN = words("earl duke king prince baron marquis don queen princess major bishop judge count squire")
"""Titles that some people have for a given name."""

STANDINGS = {
    title: standing
    for standing, titles in {
        "mr": "mr mister monsieur m herr signor señor senor",
        "sir": "sir",
        "lord": "lord earl marquis viscount duke count baron",
        "married": "mrs missus madam madame mme frau signora señora senora widow countess baroness marquise",
        "unmarried": "miss mademoiselle mlle fräulein signorina",
        "lady": "lady duchess dame",
        "captain": "captain capt cap'n",
        "colonel": "colonel col",
        "major": "major",
        "general": "general gen",
        "admiral": "admiral",
        "king": "king",
        "prince": "prince",
        "queen": "queen",
        "princess": "princess",
    }.items()
    for title in titles.split()
}
"""Titles that tell the members of a family apart. One person seldom has two standings."""

NOBLE_STANDINGS = words("sir lord lady king queen")
OFFICER_STANDINGS = words("mr captain major colonel")
"""The standings that one officer may be given in turn."""

RANK_OR_NAME = words("earl duke king prince baron marquis don queen princess")
"""Before a surname, these may be a person's rank or a relative's given name."""
ALSO_SURNAMES = words("king bishop prince duke earl")
"""Titles that some people have for a surname."""
STARTS_A_NAME = words("Mr. Mrs. Mr Mrs Miss Dr.")
"""Titles at which a new name starts, even within a run of capitalised words."""
ABBREVIATIONS = "Mrs?|Ms|Dr|Mme|Mlle|Prof|Capt|Col|Gen|Lt|Sgt|Rev|St"
"""A pattern for the titles whose full stop ends no sentence."""

KIN = {
    "female": "mother|mamma|mama|mum|daughters?|aunt|niece|sisters?",
    "male": "father|papa|sons?|uncle|nephew|brothers?|senior|junior",
}
"""Patterns for the relatives who may share a person's title and surname."""
RELATIVES = "brother|sister|son|daughter|father|mother|wife|husband|cousin|uncle|aunt|nephew|niece|twin"
"""A pattern for what follows "his" or "her" when a relative is introduced."""
WEDDING = r"wed(?:ding|ded)?|marri(?:ed|age)|marry|bride|honeymoon|matrimon\w+"

PARTICLE = "de la|van der|van den|de|du|des|van|von|da|di|del|le|la|al|bin"
"""A pattern for what may lead a surname."""

SPEECH_VERBS = words(
    """said says asked asks replied replies answered answers cried cries exclaimed whispered whispers muttered mutters
    murmured murmurs shouted shouts called added adds continued returned rejoined observed remarked inquired enquired
    demanded repeated resumed retorted interposed interrupted responded suggested declared explained protested began
    growled snapped screamed yelled roared gasped stammered faltered sobbed pleaded urged insisted agreed admitted
    announced ejaculated pursued persisted hissed grumbled snarled drawled panted groaned echoed ventured mumbled
    offered countered warned conceded shrieked bawled queried assented barked breathed"""
)
HUMAN_VERBS = SPEECH_VERBS | words(
    """smiled smiles laughed laughs nodded nods shrugged shrugs sighed sighs frowned frowns grinned grins wept knelt
    walked walks sat sits thought thinks knew knows felt feels saw sees heard hears listened spoke speaks told tells
    talked wrote looked looks glanced stared stares gazed watched watches wondered wished hoped believed remembered
    hesitated paused blushed bowed shook leaned stepped hurried waited waits died dies drank ate slept woke kissed
    loved liked hated wanted wants tried decided understood noticed forgot married took takes picked put pulled
    handed"""
)
GESTURES = words(
    """smiled smiles laughed laughs nodded nods shrugged shrugs frowned frowns grinned grins wept knelt blushed glanced
    wondered hesitated"""
)
"""What no deck, hatch or sector is said to do."""
LOOKING = words(
    """at up down away round around about back out over into for to toward towards through across in on from behind
    ahead past after upon him her them"""
)
"""After "looked", these show that it is done with eyes. Anything can look empty."""
LOOKING_STEMS = ("look", "glanc", "star", "gaz", "smil", "laugh", "nod", "grin", "glar", "wink", "frown")
"""After a verb that starts so, "at" leads to a person and not a place."""
LOOKS_ENDINGS = ("-eyed", "-haired", "-faced", "-headed")
NUMBERS = words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    alpha beta gamma delta epsilon zeta theta sigma omega bravo foxtrot"""
)
"""The words that things are numbered with."""
ORDINALS = words("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
IRREGULAR_PAST = words(
    """came went stood rose ran fell lay drew threw held gave got made left led kept found caught brought bent sprang
    swung struck set shut read rode drove flung met sank crept strode turns stands comes goes runs opens holds"""
)
MANNERS = words("then now only had has also again still never always just too soon merely")
PERSONAL = words(
    """face eyes eye hand hands arm arms head voice hair lips mouth heart mind shoulder shoulders cheek cheeks feet
    mother father sister brother wife husband son daughter friend uncle aunt smile words thoughts death body corpse"""
)
PLACE_PREPOSITIONS = words("in at into near through across within throughout outside inside aboard reached")
OBJECT_PREPOSITIONS = words("of to from with for on by")
PLACE_PREFIXES = words("port fort mount lake cape loch camp")
DETERMINERS = words("the a an this these those some every any no his her their our your its")
THING_NOUNS = words(
    """street road lane square park hall house court place lodge abbey castle hill bridge river island isle bay sea
    church inn arms hotel town city county farm wood woods forest valley lake mountain mountains yard gardens garden
    row avenue station office company school college club cottage manor grange terrace market gate tower harbour harbor
    point cove creek end cross green common fields heights day eve bank hospital university society empire army navy
    times"""
)
NEVER_NAMES = words(
    """a about above after again ah alas all also although am an and another any anybody anyone anything are as at ay
    aye be because before behind being besides between both but by can come could dear dearest did do does down each
    either even ever every everybody everyone everything finally for from go good had half has have he her here hers
    him his how however hush if in indeed instead is it its just later let look many maybe me meanwhile men more most
    much must my nay neither never next no nobody none nor not nothing now of off oh ok okay old on once one only or
    other others our out over people perhaps please poor presently several shall she should since so some somebody
    someone something sometimes soon still such suddenly than thank thanks that the their then there therefore these
    they this those though thus till to today tomorrow tonight too under unless until up upon very was we well were
    what whatever when where whether which while who whoever whom whose why with without women would yeah yes yesterday
    yet you young your little chapter ma'am esq tis twas captains messrs misses"""
)
SELDOM_NAMES = words(
    """monday tuesday wednesday thursday friday saturday sunday january february september october november december
    god heaven heavens christmas easter providence english french german"""
)
"""Capitalised for another reason, unless they have a title or keep speaking."""

NOT_ALONE = words(
    """sir madam madame miss mister lord lady master sahib honey darling christ jesus nature ladyship lordship majesty
    highness mama mamma papa mum mummy mom mommy dad daddy ma pa aft"""
)
"""Forms of address and oaths. Without a name after them they are nobody's in particular."""

NOUN_GENDERS: dict[str, Gender] = {
    **dict.fromkeys(words("man boy gentleman fellow lad youth father brother son husband"), "male"),
    **dict.fromkeys(words("woman girl lady mother sister daughter wife matron maid"), "female"),
}
NOBODY = words("other others latter former first second third last one two same rest men women crowd people")
"""Words that point back to someone, or to many, and describe no one."""

ANYBODY = words(
    """man woman boy girl child lady gentleman fellow person voice creature friend companion stranger visitor speaker
    youth lad figure mother father sister brother wife husband son daughter"""
)
"""Nouns that fit too many people in one book to be anyone's name."""


def is_deed(verb: str) -> bool:
    """Whether a word after a name looks like something that its bearer does."""
    return verb in HUMAN_VERBS or verb in IRREGULAR_PAST or verb.endswith("ed")
