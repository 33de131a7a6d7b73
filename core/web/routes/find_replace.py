"""Routes that find text in every chapter, and replace it."""

from fastapi import APIRouter

from core.operations.find_replace import ChosenMatches, TextQuery, find_in_book, replace_in_book
from core.progress import Progress
from core.web.routes.dependencies import OpenBook
from core.web.routes.editor import BrowserOffsets, TextSpan
from core.web.schemas import ChapterId, RequestBody, ResponseBody

router = APIRouter(prefix="/manuscript", tags=["manuscript"])


class FindRequest(RequestBody):
    """Literal text, never a pattern."""

    find: str
    replacement: str = ""
    match_case: bool = False
    whole_word: bool = False

    def query(self) -> TextQuery:
        return TextQuery(self.find, self.replacement, self.match_case, self.whole_word)


class ChosenInChapter(RequestBody):
    id: ChapterId
    checksum: str
    matches: list[int]


class ReplaceRequest(FindRequest):
    chapters: list[ChosenInChapter]


class FoundText(ResponseBody):
    span: TextSpan
    source: str
    before: str
    found: str
    after: str
    new: str
    scene: int
    paragraph: int
    is_in_title: bool
    is_in_comment: bool


class FoundInChapter(ResponseBody):
    id: int
    number: int
    title: str
    locked: bool
    checksum: str
    matches: list[FoundText]


class FindResponse(ResponseBody):
    chapters: list[FoundInChapter]
    count: int
    has_more: bool


class ReplaceResponse(ResponseBody):
    replaced: int


@router.post("/find")
def find_text(project: OpenBook, wanted: FindRequest) -> FindResponse:
    """List the first 5,000 matches by chapter, each with what would replace it."""
    result, chapters = find_in_book(project, wanted.query()), []
    for chapter in result.chapters:
        span = BrowserOffsets(chapter.text)
        matches = [vars(match) | {"span": span(*match.span)} for match in chapter.matches]
        chapters.append(
            FoundInChapter.model_validate(vars(chapter.slot) | {"checksum": chapter.checksum, "matches": matches})
        )
    return FindResponse(chapters=chapters, count=sum(len(each.matches) for each in chapters), has_more=result.has_more)


@router.post("/replace")
def replace_text(project: OpenBook, wanted: ReplaceRequest) -> ReplaceResponse:
    """Replace matches, given by their places in each chapter's list. A chapter that has changed since is a 409."""
    chosen = [ChosenMatches(each.id, each.checksum, each.matches) for each in wanted.chapters]
    return ReplaceResponse(replaced=replace_in_book(project, Progress(), wanted.query(), chosen))
