"""Routes that start the next book of a series, and change which book the workspace serves."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from core.operations.new import Brief
from core.operations.series import NearbyBook, describe_book, start_next_book
from core.story.book_size import BookSize
from core.web.routes.dependencies import BookFolder, OpenBook
from core.web.schemas import Id, RequestBody, ResponseBody
from core.web.shelf import Shelf

router = APIRouter(prefix="/series", tags=["series"])


def _shelf(request: Request) -> Shelf:
    shelf: Shelf = request.app.state.shelf
    return shelf


BookShelf = Annotated[Shelf, Depends(_shelf)]


class SeriesResponse(ResponseBody):
    """The titles of the books that this one `follows`, and the `others` that the workspace can open."""

    follows: list[str]
    others: list[NearbyBook]


class NextBookRequest(RequestBody):
    premise: str | None = None
    title: str | None = None
    chapters: int | None = None
    scenes: int | None = None
    words: int | None = None


class NextBook(ResponseBody):
    """A new sequel, and what it took over, as `saga new --after` reports it."""

    folder: str
    path: str
    characters: int
    lore: int
    lore_disabled: list[str]
    facts: int
    facts_unconfirmed: int
    prompts: list[str]
    threads: list[str]


class BookChoice(RequestBody):
    folder: Id


@router.get("")
def get_series(project: OpenBook, shelf: BookShelf) -> SeriesResponse:
    """List the earlier books of the series, and the books that can be opened in this one's place."""
    others = [describe_book(each) for each in shelf.others(project.root)]
    return SeriesResponse(follows=[book.title for book in project.series.books()], others=others)


@router.post("", status_code=201)
def create_next_book(project: OpenBook, shelf: BookShelf, asked: NextBookRequest) -> NextBook:
    """Start the sequel in a folder beside this book's. This book is not changed, and stays open."""
    size = BookSize(asked.chapters, asked.scenes, asked.words)
    root, taken = start_next_book(project, Brief(asked.premise, asked.title, shape=size))
    shelf.add(root)
    return NextBook(folder=root.name, path=str(root), **taken)


@router.post("/open", status_code=204)
def open_other_book(root: BookFolder, shelf: BookShelf, choice: BookChoice) -> None:
    """Serve another of the listed books from now on, to every tab and program. It is refused during a run."""
    shelf.open(root, choice.folder)
