"""Search the prose for an entity that no reading has looked for, such as a place that the author has just added."""

from collections.abc import Collection

from core.extraction.scene_cast import first_mentions, make_proposal
from core.knowledge import confidence
from core.knowledge.name_index import NameIndex
from core.project import Project
from core.story.facts import Entity, Proposal, best_proposals
from core.story.position import END
from core.story.relations import APPEARS_IN
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import with_facts


def find_appearances(project: Project, names: Collection[Entity]) -> int:
    """Record each scene that has one of these names of one entity, and is not known to. Returns how many.

    They are stored as rejected, and then approved in one decision, so that undoing it takes them all back.
    """
    graph, chapters = project.canon.graph(), project.chapters
    known = {fact.position for fact in graph.get_tellings(names, APPEARS_IN, END)}
    refused = {each.fact.position for each in project.canon.judged() if _is_appearance(each.proposal, names)}
    own, accepted, added = NameIndex({name: name for name in names}), chapters.accepted(), list[Proposal]()
    with book_change(project):
        for slot in (slot for slot in chapters.slots() if slot.version):
            found = []
            for scene in chapters.read(accepted[slot.id], slot.number).scenes:
                place = (slot.number, scene.number)
                if place in known or place in refused or not own.mentions(scene.text):
                    continue
                # The scene's other names decide whose a short form is.
                named = first_mentions(scene, graph.get_names(scene.text, END).including(names))
                if name := next((each for each in named if each in names), None):
                    found.append(make_proposal(slot.id, scene, name, APPEARS_IN, None, named[name], confidence.SOUGHT))
            if found:
                facts = best_proposals(chapters.proposals(accepted[slot.id]), found)
                commit_chapter(project, with_facts(project, accepted[slot.id], facts), ends_attempt=False)
                added += found
        if added:
            project.decisions.decide({each.id: "approved" for each in added})
    return len(added)


def _is_appearance(found: Proposal, names: Collection[Entity]) -> bool:
    return found.relation_type == APPEARS_IN and found.subject in names
