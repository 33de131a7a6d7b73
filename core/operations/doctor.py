"""Test the set-up with two tiny requests to each model and one to the reader of continuity, and say what to fix."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from core.advice import advice
from core.config import Role, Settings, load_settings
from core.continuity.judge import LEAST_WINDOW, Judge
from core.continuity.judge_test import take_test, verdict
from core.continuity.records import ReaderTest
from core.errors import SagaError
from core.llm.failures import window_advice
from core.llm.local.running_servers import RunningServer
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.pool import ModelPool
from core.llm.reply_schemas import choice, shape
from core.operations.model_offer import scratch_models
from core.operations.model_settings import servers_to_offer
from core.progress import Progress
from core.project import open_project
from core.storage.journal_lines import JOURNAL
from core.storage.links import require_contained

_LEAST_FREE_BYTES = 100 * 1024**2


@dataclass(frozen=True)
class Diagnosis:
    """The result of testing one part of the set-up."""

    part: Literal["folder", "settings", "model", "continuity", "graph"]
    subject: str
    """The part in words, as in "model for plan, write"."""
    ok: bool
    detail: str
    advisable: bool = True
    """False for what works, but not well enough to rely on."""


def doctor(root: Path, flags: Mapping[str, object], progress: Progress) -> list[Diagnosis]:
    """Test the folder, the graph server and each model.

    It needs no book. In one, the result of the continuity test replaces any earlier one.
    """
    require_contained(root)
    found = [_folder(root)]
    try:
        settings = load_settings(root, {**flags, "run.retries": 0})
        offers = servers_to_offer(settings)
        tested = map(_offer, offers) if any(server.models for server in offers) else _models(root, settings, progress)
        found += [Diagnosis("settings", "settings", True, "They are valid."), *tested]
        if settings.canon.backend == "neo4j":
            found.append(_neo4j(settings, root))
    except SagaError as error:
        found.append(Diagnosis("settings", "settings", False, str(error)))
    return found


def diagnose_models(root: Path, progress: Progress) -> list[Diagnosis]:
    """Report on the models, and on the rest of the set-up only where it is at fault."""
    return [each for each in doctor(root, {}, progress) if each.part in ("model", "continuity") or not each.ok]


def _folder(root: Path) -> Diagnosis:
    if not (root.is_dir() and os.access(root, os.W_OK)):
        return Diagnosis(
            "folder", "folder", False, f"{root} is not a folder that you can write to. Choose another with -C."
        )
    free = shutil.disk_usage(root).free
    remedy = "" if free >= _LEAST_FREE_BYTES else " Free some space before writing."
    return Diagnosis("folder", "folder", not remedy, f"{root.resolve()} has {free / 1024**3:,.1f} GB free.{remedy}")


def _offer(server: RunningServer) -> Diagnosis:
    """Point to a server that is running. The built-in model is then not tested, since that would download it."""
    running = f"No model is chosen, so the tiny built-in one would be used. {server.name} is running on this machine"
    if not server.models:
        return Diagnosis("model", "model", True, f"{running}, but lists no model that writes.", advisable=False)
    detail = f"{running}, with {', '.join(server.models)}." + advice(
        f" Test one with `saga doctor --model {server.models[0]}`. To use it, set name = "
        f'"{server.models[0]}" under [model] in saga.toml, or start a book with that --model.',
        " Choose one on the Model page.",
    )
    return Diagnosis("model", "model", True, detail, advisable=False)


def _neo4j(settings: Settings, root: Path) -> Diagnosis:
    from core.knowledge.neo4j_graph import open_neo4j  # The driver is slow to import.

    try:
        with closing(open_neo4j(settings.variables, root)) as graph:
            graph.stamp()
    except SagaError as error:
        return Diagnosis("graph", "Neo4j", False, str(error))
    return Diagnosis("graph", "Neo4j", True, "It answers, and takes the login.")


def _models(root: Path, settings: Settings, progress: Progress) -> Iterator[Diagnosis]:
    with scratch_models(settings, progress) as models:
        shared: dict[object, list[Role]] = {}
        for role, endpoint in models.endpoints.items():
            shared.setdefault((endpoint.base_url, endpoint.model, endpoint.options), []).append(role)
        for roles in shared.values():
            subject = f"model for {', '.join(roles)}"
            try:
                progress.step(f"Trying the {subject}")
                yield Diagnosis("model", subject, True, _try(models, roles[0]))
                if "extract" in roles:
                    progress.step("Giving it the continuity test")
                    yield _continuity(root, settings, models.get("extract", "doctor_continuity"))
            except SagaError as error:
                yield Diagnosis("model", subject, False, str(error))


def _try(models: ModelPool, role: Role) -> str:
    model = models.get(role, f"doctor_{role}")
    model.prose(Question("prose", "You are a novelist.", "Write one short sentence about rain.", 60))
    question = Question("json", "Answer in JSON.", "What colour is grass?", 60)
    model.data(question, shape("Answer", colour=choice(("green", "red"), "green")))
    endpoint = model.client.endpoint
    is_told = endpoint.window == endpoint.listed.window
    assumed = "as far as SAGA knows; if that is wrong, " + advice(
        "set SAGA_CONTEXT_WINDOW", "give the context window here"
    )
    source = "as the server says" if is_told else "as you set" if endpoint.options.context_window else assumed
    return (
        f"{endpoint.model} ({endpoint.place}) writes prose, and gives JSON by {model.client.parameters.json_modes[0]}. "
        f"Its context window is {endpoint.window:,} tokens, {source}."
    )


def _continuity(root: Path, settings: Settings, model: Model) -> Diagnosis:
    """Give the continuity test. A model that cannot judge still writes, so that is no fault in the set-up."""
    name = model.client.endpoint.model
    if model.small:
        detail = f"{name} is too small to judge continuity, and is not asked to. Set a larger one for [model.extract]."
        return Diagnosis("continuity", "continuity", True, detail, advisable=False)
    with ExitStack() as stack:
        project = stack.enter_context(open_project(root)) if (root / JOURNAL).is_file() else None
        language = project.story.load().bible.language if project else "English"
        model = replace(model, prompts=project.prompts(Progress()).sharing(small=False)) if project else model
        test = take_test(Judge(model, language, min(model.window, settings.context.reading_budget)))
        if project and project.continuity.records.get(ReaderTest, test.key) != test:
            project.continuity.records.save([test])
    narrow = model.window < LEAST_WINDOW
    remedy = (
        f" Its window is under the {LEAST_WINDOW:,} tokens that continuity needs, so distant slips will be missed. "
        f"{window_advice(model.client.endpoint)}"
    )
    return Diagnosis(
        "continuity", "continuity", True, verdict(name, test) + remedy * narrow, advisable=test.passed and not narrow
    )
