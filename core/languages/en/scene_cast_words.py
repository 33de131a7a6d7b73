"""The English words by which new people are spotted in a single scene.

They are stricter than `cast_words`, since one scene gives too few uses of a name to weigh.
"""

HUMAN_VERBS = (
    "said|says|asked|asks|replied|answered|whispered|muttered|murmured|shouted|cried|called|added|exclaimed|"
    "smiled|laughed|nodded|shrugged|sighed|frowned|grinned|wept|knelt|walked|sat|thought|died|dies|"
    "pocketed|bought|stole|married|loved|hated|knew|glanced|stared|kissed|wondered|remembered|picked up"
)
"""A pattern for what only people do."""

SPEECH_VERBS = "said|asked|replied|answered|whispered|cried"
"""A pattern for the verbs that may stand before their speaker, as in "said Mara"."""

_COMMON = """
    a above across after afterwards again against all almost already although always among an and another anybody
    anyone anything are around as at because before behind below beside between beyond both but by could dear death
    december despite did do down downstairs during each either even ever every everybody everyone everything
    everywhere fear february finally fire first for friday from god had has he her here his hope how however i if in
    inside instead into is it its january just last later laughter life light like love many maybe meanwhile men
    monday most much music my narrator neither never next night no nobody none not nothing november now nowhere
    october of off oh on once one only or others our out outside over people perhaps poor rain saturday september
    several she silence since so some somebody someone something sometimes somewhere soon still such suddenly sunday
    that the their then there therefore these they this those though three through thursday thus time to today
    together tomorrow tonight tuesday two under unknown until up upstairs was we wednesday well were what whatever
    when where which while who whoever whom whose why will wind with within without women would yes yesterday yet you
    your
"""
NOT_NAMES = frozenset(_COMMON.split())
"""Words that are no name, though they open a sentence with a capital."""

ALSO_GIVEN_NAMES = ("Will", "Hope")
"""Those of them that are a name when a surname follows."""

MONTHS_AND_NAMES = ("March", "April", "May", "June", "July", "August")
