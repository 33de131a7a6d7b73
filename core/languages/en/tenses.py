"""Tell the tense of an English word by its form."""

_IRREGULAR = """
    arise:arose awake:awoke bear:bore beat:beat begin:began bend:bent bet:bet bid:bade bind:bound bite:bit
    bleed:bled blow:blew break:broke bring:brought build:built burn:burnt burst:burst buy:bought cast:cast
    catch:caught choose:chose cling:clung come:came creep:crept cut:cut deal:dealt dig:dug dive:dove do:did
    draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found flee:fled
    fling:flung fly:flew forbid:forbade forget:forgot forgive:forgave freeze:froze get:got give:gave go:went
    grind:ground grow:grew hang:hung hear:heard hide:hid hit:hit hold:held keep:kept kneel:knelt know:knew lay:laid
    lead:led lean:leant leap:leapt learn:learnt leave:left lend:lent let:let lie:lay light:lit lose:lost make:made
    meet:met overhear:overheard overtake:overtook pay:paid put:put quit:quit read:read ride:rode ring:rang rise:rose
    run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook shoot:shot shrink:shrank shut:shut
    sing:sang sink:sank sit:sat slay:slew sleep:slept slide:slid sling:slung slink:slunk slit:slit smell:smelt
    smite:smote speak:spoke speed:sped spend:spent spill:spilt spin:spun spit:spat split:split spread:spread
    spring:sprang stand:stood steal:stole stick:stuck stride:strode strike:struck strive:strove swear:swore
    sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told think:thought throw:threw
    thrust:thrust tread:trod understand:understood undertake:undertook undo:undid unwind:unwound wake:woke wear:wore
    weave:wove weep:wept win:won wind:wound withdraw:withdrew wring:wrung write:wrote
"""
_LOOK_ALIKES = """
    indeed red bed shed need seed speed hundred naked wicked sacred beloved aged wretched kindred as is was has his
    its us this thus yes always perhaps sometimes besides towards afterwards upstairs downstairs whereas unless less
    across plus alas others themselves ourselves hers ours yours theirs nowadays indoors outdoors years months weeks
    days hours minutes times ages
"""
_PASTS = {pair.partition(":")[2] for pair in _IRREGULAR.split()} | {"quoth", "bid", "hurt", "dreamt", "knit"}
_NOT_VERBS = frozenset(_LOOK_ALIKES.split())


def is_past(word: str) -> bool:
    """Whether a word in lower case looks like a verb in the past tense."""
    return word in _PASTS or (word.endswith("ed") and len(word) > 3 and word not in _NOT_VERBS)


def is_present(word: str) -> bool:
    """Whether a word in lower case looks like a verb in the present tense, as "walks" does."""
    return word.endswith("s") and not word.endswith(("ss", "us", "'s")) and word not in _NOT_VERBS
