"""`saga chapter` and `saga scene`: insert, move, split, join and delete chapters and scenes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Context, Option

from core.cli import options
from core.cli.output import say, show_json
from core.cli.progress import TerminalProgress
from core.errors import InputError
from core.story.position import Position

if TYPE_CHECKING:
    from core.operations.arrange import Arranged
    from core.project import Project

chapter_commands = typer.Typer(help="Insert, move, split, join, retitle or delete a chapter.", no_args_is_help=True)
scene_commands = typer.Typer(help="Insert, move, split, join or delete a scene.", no_args_is_help=True)

Scene = Annotated[str, Argument(metavar="CH:SCENE", help="The scene, such as 3:2.")]
Title = Annotated[str, Option(metavar="T", help="The new chapter's title.", show_default=False)]


@chapter_commands.command("insert")
def insert_chapter(
    context: Context,
    number: Annotated[int, Argument(metavar="CH", help="The number that it is to have.")],
    title: Title = "",
    json: options.Json = False,
) -> None:
    """Add an unwritten chapter. Write it yourself, or `saga write` does so before any later one."""
    from core.operations.arrange_chapters import insert_chapter

    with _open(context) as (project, progress, id_of):
        beside = id_of(number - 1 if number > 1 else number)
        _show(insert_chapter(project, progress, "after" if number > 1 else "before", beside, title), json)


@chapter_commands.command("move")
def move_chapter(
    context: Context,
    number: options.ChapterNumber,
    to: Annotated[int, Argument(metavar="TO", help="The number that it is to have.")],
    json: options.Json = False,
) -> None:
    """Move a chapter."""
    from core.operations.arrange_chapters import move_chapter

    with _open(context) as (project, progress, id_of):
        _show(move_chapter(project, progress, id_of(number), "after" if to > number else "before", id_of(to)), json)


@chapter_commands.command("split")
def split_chapter(
    context: Context,
    scene: Scene,
    paragraph: Annotated[int, Option(metavar="N", help="Start at this paragraph of the scene.")] = 1,
    title: Title = "",
    json: options.Json = False,
) -> None:
    """Start a new chapter at a scene."""
    from core.operations.arrange_chapters import split_chapter_at

    at = _scene(scene)
    with _open(context) as (project, progress, id_of):
        _show(split_chapter_at(project, progress, id_of(at.chapter), (at.scene, paragraph), title), json)


@chapter_commands.command("join")
def join_chapters(context: Context, number: options.ChapterNumber, json: options.Json = False) -> None:
    """Join a chapter with the next."""
    from core.operations.arrange_chapters import join_chapters

    with _open(context) as (project, progress, id_of):
        _show(join_chapters(project, progress, id_of(number), id_of(number + 1)), json)


@chapter_commands.command("retitle")
def retitle_chapter(
    context: Context,
    number: options.ChapterNumber,
    title: Annotated[str, Argument(metavar="TITLE", help="Its new title.")],
    json: options.Json = False,
) -> None:
    """Change a chapter's title."""
    from core.operations.arrange_chapters import retitle_chapter

    with _open(context) as (project, progress, id_of):
        _show(retitle_chapter(project, progress, id_of(number), title), json)


@chapter_commands.command("delete")
def delete_chapter(context: Context, number: options.ChapterNumber, json: options.Json = False) -> None:
    """Take a chapter out of the book. `saga undo` brings it back."""
    from core.operations.arrange_chapters import delete_chapter

    with _open(context) as (project, progress, id_of):
        _show(delete_chapter(project, progress, id_of(number)), json)


@scene_commands.command("insert")
def insert_scene(
    context: Context,
    scene: Annotated[str, Argument(metavar="CH:SCENE", help="The place that it is to have.")],
    text: Annotated[str, Argument(metavar="TEXT", help="Its prose, or only its first words.")],
    json: options.Json = False,
) -> None:
    """Add a scene to a written chapter."""
    from core.operations.arrange_scenes import insert_scene

    at = _scene(scene)
    with _open(context) as (project, progress, id_of):
        _show(insert_scene(project, progress, id_of(at.chapter), at.scene, text), json)


@scene_commands.command("move")
def move_scene(
    context: Context,
    scene: Scene,
    to: Annotated[str, Argument(metavar="CH[:SCENE]", help="The place that it is to have, or a chapter's end.")],
    json: options.Json = False,
) -> None:
    """Move a scene, in its chapter or into another."""
    from core.operations.arrange_scenes import move_scene

    at, place = _scene(scene), _scene(to) if ":" in to else Position.parse(to, 0)
    with _open(context) as (project, progress, id_of):
        target = id_of(place.chapter), place.scene or None
        _show(move_scene(project, progress, id_of(at.chapter), at.scene, *target), json)


@scene_commands.command("split")
def split_scene(
    context: Context,
    scene: Scene,
    paragraph: Annotated[int, Option(metavar="N", help="The paragraph that starts the new scene.")],
    json: options.Json = False,
) -> None:
    """Start a new scene at a paragraph."""
    from core.operations.arrange_scenes import split_scene

    at = _scene(scene)
    with _open(context) as (project, progress, id_of):
        _show(split_scene(project, progress, id_of(at.chapter), (at.scene, paragraph)), json)


@scene_commands.command("join")
def join_scenes(context: Context, scene: Scene, json: options.Json = False) -> None:
    """Join a scene with the next."""
    from core.operations.arrange_scenes import join_scenes

    at = _scene(scene)
    with _open(context) as (project, progress, id_of):
        _show(join_scenes(project, progress, id_of(at.chapter), at.scene), json)


@scene_commands.command("delete")
def delete_scene(context: Context, scene: Scene, json: options.Json = False) -> None:
    """Take a scene out of the book. `saga undo` brings it back."""
    from core.operations.arrange_scenes import delete_scene

    at = _scene(scene)
    with _open(context) as (project, progress, id_of):
        _show(delete_scene(project, progress, id_of(at.chapter), at.scene), json)


@contextmanager
def _open(context: Context) -> Iterator[tuple["Project", TerminalProgress, Callable[[int], int]]]:
    """Open the book and store the author's edits, so that numbers mean the chapters as the files have them."""
    from core.sync.edits import apply_edits

    with options.open_book(context) as project:
        apply_edits(project, progress := TerminalProgress())
        yield project, progress, lambda number: project.chapters.by_number(number).id


def _scene(text: str) -> Position:
    if not (at := Position.parse(text, 0)).scene:
        raise InputError(f"{text!r} is not a scene. Give its chapter and its number, like 3:2.")
    return at


def _show(arranged: "Arranged", json: bool) -> None:
    if json:
        show_json(asdict(arranged))
    else:
        say(arranged.message)
