"""Have a model put the scenes in the order in which they happen. It runs on request, and reads only what is new."""

from core.continuity.judge import Judge, reader_key
from core.continuity.scene_times import timed_scenes, unstored
from core.continuity.time_reading import TimeReader
from core.errors import InputError, StoppedError
from core.estimate import Confirm, Estimate, estimate_requests
from core.llm.model import Model
from core.progress import Progress
from core.project import Project
from core.storage.read_only import require_writable
from core.text.plural import counted


def estimate_timeline(project: Project) -> Estimate:
    """Estimate reading the scenes that are due. No model is started or called."""
    with project.models(Progress()) as models:
        return _estimate(_reader(project, models.for_measuring("extract")))


def read_timeline(project: Project, progress: Progress, confirm: Confirm) -> int:
    """Read the scenes that are new or changed, and return how many were read. A run that is stopped loses nothing.

    `confirm` sees the estimate, and may call it off.
    """
    require_writable(project.root)
    records, language = project.continuity.records, project.story.load().bible.language
    with project.models(progress) as models:
        endpoint = models.get("extract", "").client.endpoint
        reader = _reader(project, models.get("extract", f"reading_{reader_key(endpoint.model, language)}"))
        if reader.batches and not confirm(_estimate(reader)):
            raise StoppedError("Nothing was read.")
        due, read = [each for batch in reader.batches for each in batch], 0
        for batch in reader.batches:
            progress.step(f"Placing scenes in time: {read:,} of {len(due):,} are done")
            found = reader.read(batch)
            records.save(unstored(records, reader.scenes.values()))
            read += len(found)
    if cut := sum(each.is_cut for each in due):
        progress.notice(f"The model read only the opening of {counted(cut, 'scene')} too long for one request.")
    if read < len(due):
        progress.notice(f"The model passed over {counted(len(due) - read, 'scene')}. Have it read again for those.")
    return read


def _reader(project: Project, model: Model) -> TimeReader:
    if (endpoint := model.client.endpoint).small:
        raise InputError(
            f"{endpoint.model.rpartition('/')[2]} is too small to tell when scenes happen. Choose a larger model, or "
            "place the scenes yourself."
        )
    budget = min(endpoint.window, project.settings.context.reading_budget)
    scenes = timed_scenes(project.continuity.records, project.chapters)
    return TimeReader(Judge(model, project.story.load().bible.language, budget), {each.id: each for each in scenes})


def _estimate(reader: TimeReader) -> Estimate:
    return estimate_requests(reader.judge.model, list(reader.sizes()))
