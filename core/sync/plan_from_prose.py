"""Fill in the plan of chapters that were written without one, as in an imported book."""

from collections import Counter

from core.project import Project
from core.run import Run
from core.story.facts import Entity
from core.story.plan import MOST_SHEETS, Act, Character, Story
from core.story.position import END
from core.story.relations import APPEARS_IN
from core.sync.commit import book_change
from core.sync.edits import apply_edits
from core.writing.summaries import condense


def fill_plan_from_prose(run: Run) -> None:
    """Use summaries for the blank synopses of written chapters and acts, so that the planner invents none."""
    project = run.project
    if project.story.load().is_planned:
        return
    story, accepted = project.story.load(), project.chapters.accepted()
    summaries = {
        key: version.refs["summaries_ref"] for key, version in accepted.items() if "summaries_ref" in version.refs
    }
    entries = [
        entry
        if entry.synopsis or entry.id not in summaries
        else entry.model_copy(update={"synopsis": project.content.load_json(summaries[entry.id])[0]})
        for entry in story.chapters
    ]
    acts = list(story.acts)
    for index, act in enumerate(acts):
        own = [entry for entry in entries if entry.act == index + 1]
        if not act.summary and own and all(entry.id in accepted for entry in own):
            model = run.models.get("extract", project.story.attempt())
            acts[index] = Act(title=act.title, summary=condense([e.synopsis for e in own], story.bible.language, model))
    with project.working_files.edit_lock:
        apply_edits(project, run.progress)
        if project.story.load() == story:
            planned = {"chapters": tuple(entries), "acts": tuple(acts), "cast": _with_missed_people(project, story)}
            with book_change(project):
                project.story.commit(story.model_copy(update=planned), planned=True)


def _with_missed_people(project: Project, story: Story) -> tuple[Character, ...]:
    """Add a sheet for each person whom the import missed and the model met in several scenes.

    Only at the first planning: after that, a person without a sheet is the author's choice.
    """
    if not project.story.is_imported() or any(entry.synopsis for entry in story.chapters):
        return story.cast
    facts = [fact for fact in project.canon.facts_of(list(project.chapters.accepted())) if fact.relation == APPEARS_IN]
    sheets = [Entity("Character", name) for sheet in story.cast for name in (sheet.name, *sheet.aliases)]
    same = project.canon.graph().get_identities([*sheets, *(fact.subject for fact in facts)], END)
    scenes = Counter(person for person, _ in {(same[fact.subject], fact.position): None for fact in facts})
    have = {same[each] for each in sheets}
    missed = [
        each for each, count in scenes.most_common() if each.type == "Character" and count > 1 and each not in have
    ]
    return (*story.cast, *(Character(name=each.name) for each in missed[: max(0, MOST_SHEETS - len(story.cast))]))
