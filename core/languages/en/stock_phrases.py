"""English phrases that language models reach for far more often than writers do.

Each pattern is for lower-case text and starts with plain letters, which lets the search skip ahead.
"""

_OWN = "(?:his|her|their|my|your)"
_THEY = "(?:he|she|they|i|you)"

UNMISTAKABLE = (
    rf"breath (?:that )?{_THEY} (?:did|had|has|have|do|does)(?:n't| not) (?:even )?(?:know|realis|realiz|notic)\w* "
    r"[\w' ]{1,24}holding",
    r"barely (?:above|more than) a whisper",
    r"testament to (?:the|his|her|their) (?:enduring|indomitable|unbreakable|unwavering|resilience|power of)",
    r"tapestry of (?:life|emotions?|fate|human|memories|existence)",
    r"maybe,? just maybe",
    r"little did \w+ know",
    r"ready to face whatever (?:\w+ )?(?:came|comes|lay|lies|awaited)",
)
COMMON = (
    rf"shivers? (?:\w+ )?(?:down|up) (?:{_OWN}|\w+'s) spine",
    rf"chill (?:\w+ )?(?:down|up) (?:{_OWN}|\w+'s) spine",
    r"a testament to",
    r"tapestry of",
    r"symphony of",
    r"kaleidoscope of",
    r"beacon of hope",
    r"couldn't help but",
    r"couldn't shake the (?:feeling|sense)",
    r"air (?:was|is|hung|grew) (?:thick|heavy) with",
    r"hung (?:heavy |heavily )?in the air",
    r"silence stretched",
    rf"heart (?:hammer|pound|thunder)\w+ (?:in|against) {_OWN} (?:chest|ribs)",
    r"eyes (?:sparkl|twinkl|glint|gleam)\w+ with (?:mischief|amusement|determination)",
    r"washed over (?:him|her|them|me)",
    r"something (?:shifted|flickered) (?:in|inside|between|behind)",
    r"weight of (?:the world|it all|unspoken|(?:his|her|their) (?:words|past|decision))",
    r"unspoken (?:words|understanding|promise|truth)",
    r"felt like an eternity",
    r"time seemed to (?:slow|stand still|stop)",
    r"newfound (?:sense|resolve|determination|purpose)",
    r"sense of (?:purpose|foreboding|unease|belonging)",
    r"dust motes danc",
    r"ghost of a smile",
    r"smile (?:that )?(?:didn't|did not|never) (?:quite )?reach",
    r"mix(?:ture)? of \w+ and (?:fear|dread|excitement|trepidation|relief|awe)",
    r"only just (?:the beginning|beginning|begun)",
    r"would (?:never|ever) be the same",
    r"wasn't just [^.;,—]{1,40}[;,—] ?it was",
    r"tension (?:\w+ ){0,4}palpable",
)
