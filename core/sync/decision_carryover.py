"""Keep the author's decisions on facts with the text that they were about, when that text changes."""

from collections.abc import Sequence

from core.book.versions import Version
from core.continuity.records import Record
from core.continuity.scene_times import OwnSceneTime, SceneTime
from core.project import Project
from core.story.facts import Proposal, Statement
from core.story.relations import APPEARS_IN
from core.sync.edited_versions import LoadedVersion, displaced_facts, load_version
from core.sync.scene_matching import SceneMatch, match_scenes
from core.text.paragraphs import one_line

_ScenePlace = tuple[int, int]
"""A chapter's id and a scene's number."""


def carry_over_decisions(project: Project, old_versions: Sequence[Version], new_versions: Sequence[Version]) -> None:
    """Copy approvals and rejections to the facts in the new versions that say the same.

    Facts that the author added move with their scene, and so does its place in the timeline.
    """
    if old_versions and new_versions:
        old, new = ([load_version(project, each) for each in side] for side in (old_versions, new_versions))
        project.decisions.follow(_fact_successors(project, old, new), _moved_statements(project, old, new))
        project.continuity.records.save(_inherited_times(project, old, new))


def _fact_successors(project: Project, old: Sequence[LoadedVersion], new: Sequence[LoadedVersion]) -> dict[str, str]:
    """Map each new fact's id to that of an old one that says the same: from the same quote, or else a lost one."""
    was, now = (
        {fact.id: fact for each in side for fact in [*each.proposals, *displaced_facts(project.content, each.version)]}
        for side in (old, new)
    )
    quoted = {_gist(fact): fact.id for fact in was.values()}
    gone = {_gist(f)[:-1]: f.id for f in was.values() if f.id not in now and f.relation_type != APPEARS_IN}
    added = (fact for fact in now.values() if fact.id not in was)
    return {fact.id: old_id for fact in added if (old_id := quoted.get(_gist(fact)) or gone.get(_gist(fact)[:-1]))}


def _moved_statements(project: Project, old: Sequence[LoadedVersion], new: Sequence[LoadedVersion]) -> list[Statement]:
    """Return the author's own facts whose scene has moved, at their new places."""
    changed = {each.chapter.id for each in old}
    anchored = [fact for fact in project.decisions.statements() if fact.chapter_id in changed and fact.scene]
    places = _new_scene_places(old, new) if anchored else {}
    return [
        fact.model_copy(update={"chapter_id": place[0], "scene": place[1]})
        for fact in anchored
        if (place := places.get(was := (fact.chapter_id, fact.scene), was)) != was
    ]


def _inherited_times(project: Project, old: Sequence[LoadedVersion], new: Sequence[LoadedVersion]) -> list[Record]:
    """Copy what is stated of a scene's time to one that has its text under a new id, as in another chapter."""
    known = {scene.id for each in old for scene in each.chapter.scenes}
    if all(scene.id in known for each in new for scene in each.chapter.scenes):
        return []
    stored = [*project.continuity.records.all(SceneTime), *project.continuity.records.all(OwnSceneTime)]
    if not (stated := [record for record in stored if record.key in known]):
        return []
    matches = _match(old, new)
    copies = (
        record.model_copy(update={"key": scene.id})
        for each in new
        for scene, match in zip(each.chapter.scenes, matches[each.chapter.id], strict=True)
        for record in stated
        if scene.id not in known and match.sources and record.key == match.sources[0][1].id
    )
    return [each for each in copies if each not in stored]


def _match(old: Sequence[LoadedVersion], new: Sequence[LoadedVersion]) -> dict[int, list[SceneMatch]]:
    texts = {each.chapter.id: [scene.text for scene in each.chapter.scenes] for each in new}
    return match_scenes([each.chapter for each in old], texts)


def _new_scene_places(old: Sequence[LoadedVersion], new: Sequence[LoadedVersion]) -> dict[_ScenePlace, _ScenePlace]:
    """Map each old scene to the new one that it ends in."""
    lent: dict[_ScenePlace, _ScenePlace] = {}
    closest: dict[_ScenePlace, _ScenePlace] = {}
    for chapter_id, matches in _match(old, new).items():
        for number, match in enumerate(matches, 1):
            lent |= {(home, scene.number): (chapter_id, number) for home, scene in match.sources}
            closest |= {(home, scene.number): (chapter_id, number) for home, scene in match.sources[:1]}
            closest |= {(chapter_id, match.replaces.number): (chapter_id, number)} if match.replaces else {}
    return lent | closest


def _gist(proposal: Proposal) -> tuple[object, ...]:
    fact = proposal.model_copy(update={"scene": 1}).as_fact()
    return *fact.gist, one_line(fact.quote)
