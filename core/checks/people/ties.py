"""Two people stay related in one way, and whoever has a brother is no only child."""

from collections import defaultdict
from collections.abc import Iterator

from core.checks.patterns import Pattern
from core.checks.people.frames import sentence_is_framed
from core.checks.people.passages import namings, passages, plain, search_words, watch
from core.checks.people.standing import place_of, quote_of, source_of
from core.checks.people.verbs import words
from core.checks.reading import Reading
from core.knowledge.validity import is_death
from core.story.facts import Entity, Fact
from core.story.findings import Finding

_PARENT, _SIBLING, _SPOUSE = "PARENT_OF", "SIBLING_OF", "MARRIED_TO"
_NOT_BY_BLOOD = Pattern(
    r"\b(?:step|foster|adopt|god(?:father|mother|son|daughter)|in-law|sworn|real|true|truth|in fact|really|like an?\b|"
    r"former|first (?:wife|husband)|second|late\b|widow|divorc|once|had been)|[继养义干]|亲生|其实|原来|前[妻夫]"
)
_WEDDING = Pattern(r"(?<!was )(?<!is )\b(?:married|marries|wed|wedding|became)\b|[娶嫁]|结婚|成亲")
_ROLES = {"father": Pattern(r"\bfather\b|父|爸|爹"), "mother": Pattern(r"\bmother\b|母|妈|娘")}
_DENIALS = {
    _SIBLING: Pattern(
        r" (?:(?:was|is) an only child|(?:had|has) (?:never had|no) (?:any )?"
        r"(?:siblings|brothers? n?or sisters?|sisters? n?or brothers?))"
        r"|, an only child|是独生|没有兄弟姐妹"
    ),
    _PARENT: Pattern(
        r" (?:(?:was|is) childless|(?:had|has) never had (?:any |a )?child(?:ren)?\b"
        r"|(?:had|has) no children\b)|无儿无女"
    ),
    _SPOUSE: Pattern(
        r" (?:(?:had|has) never (?:been )?married(?=[,.;])|(?:was|is) (?:a bachelor|a spinster|unmarried))"
        r"|从未[结成][婚亲]"
    ),
}
_OTHER_KIN = r"(?:cousin|uncle|aunt|nephew|niece|grand(?:father|mother|son|daughter))"
_LEADS_AS_KIN = Pattern(rf"Ⓧ's {_OTHER_KIN},? $")
_FOLLOWS_AS_KIN = Pattern(rf"(?:,| was| is) (?:Ⓧ's {_OTHER_KIN}\b(?!')|(?:the|an?) {_OTHER_KIN} of Ⓧ(?!'))")
_CUES = words(
    "child siblings brother married bachelor spinster cousin uncle aunt nephew niece grand 独生 没有兄弟 无儿 从未"
)

_Tie = tuple[Entity, Entity, Fact]


def contradicted_ties(reading: Reading) -> Iterator[Finding]:
    canonical = reading.names.canonical
    ties = [
        (canonical(fact.subject), canonical(fact.target), fact)
        for fact in reading.facts
        if fact.relation in _DENIALS and fact.target and not _NOT_BY_BLOOD.search(plain(fact.quote))
    ]
    dead = {canonical(fact.subject) for fact in reading.facts if is_death(fact)}
    accepted: dict[Entity, list[_Tie]] = defaultdict(list)
    for tie in ties:
        one, other, fact = tie
        rivals = [known for known in (*accepted[one], *accepted[other]) if _clash(known, tie, dead)]
        if rivals and fact.authority != "author":
            known = rivals[0][2]
            message = f"Here {fact.sentence}, but {source_of(known)} {known.sentence}."
            yield reading.finding("setting", "warning", place_of(fact), message, fact.quote, quote_of(known))
            continue
        for person in (one, other):
            kept = [known for known in accepted[person] if known not in rivals]
            repeated = any((*known[:2], known[2].relation) == (one, other, fact.relation) for known in kept)
            accepted[person] = kept if repeated else [*kept, tie]
    yield from _denied(accepted, dead, reading)


def _clash(known: _Tie, new: _Tie, dead: set[Entity]) -> bool:
    (first, second, earlier), (one, other, fact) = known, new
    if {first, second} == {one, other}:
        return earlier.relation != fact.relation or (fact.relation == _PARENT and first != one)
    if earlier.relation != fact.relation or fact.relation == _SIBLING:
        return False
    if fact.relation == _PARENT:
        return second == other and _role(earlier) is not None and _role(earlier) == _role(fact)
    remarried = _WEDDING.search(plain(fact.quote)) or earlier.flashback or fact.flashback
    return not remarried and fact.authority != "author" and dead.isdisjoint({first, second, one, other})


def _role(fact: Fact) -> str | None:
    roles = [role for role, pattern in _ROLES.items() if pattern.search(plain(fact.quote))]
    return roles[0] if len(roles) == 1 else None


def _denied(accepted: dict[Entity, list[_Tie]], dead: set[Entity], reading: Reading) -> Iterator[Finding]:
    """What no fact can hold: that someone has no such kin, or is kin of a sort that the relations do not have."""
    since = {person: place_of(ties[0][2]) for person, ties in accepted.items() if ties}
    for passage, found in passages(reading, watch(search_words(reading.names, since), since)):
        text = passage.text
        on_topic = not passage.scene.flashback and any(cue in text for cue in _CUES)
        for naming in namings(passage, reading.names, found) if on_topic else ():
            if naming.spoken or sentence_is_framed(naming.lead, "", "") or naming.lead.endswith("of "):
                continue
            people = {reading.names.canonical(each.value) for each in reading.names.mentions(naming.sentence)}
            distant = _LEADS_AS_KIN.search(naming.lead) or _FOLLOWS_AS_KIN.match(naming.tail)
            for one, other, fact in accepted.get(naming.entity, ()):
                applies = dead.isdisjoint({one, other}) and (fact.relation != _PARENT or one == naming.entity)
                denied = applies and _DENIALS[fact.relation].match(naming.tail)
                renamed = distant and people == {one, other} and fact.relation != _SPOUSE
                if (denied or renamed) and place_of(fact) < passage.place:
                    message = f"This disagrees with the canon: {source_of(fact)} {fact.sentence}."
                    yield reading.finding("setting", "warning", passage.place, message, naming.sentence, quote_of(fact))
                    break
