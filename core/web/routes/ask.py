"""Routes that put questions to the book."""

from fastapi import APIRouter

from core.errors import StoppedError
from core.estimate import Estimate
from core.operations.question_log import AnsweredQuestion, ask_and_keep, list_questions, question_in_hand
from core.web.routes.dependencies import OpenBook
from core.web.run_state import RunEstimate
from core.web.schemas import Number, RequestBody, ResponseBody

router = APIRouter(prefix="/questions", tags=["questions"])


class QuestionRequest(RequestBody):
    """A question, as of the end of `chapter` or of the whole book. One that `follows` goes on from the last."""

    question: str
    chapter: Number | None = None
    follows: bool = True
    agreed: bool = False


class QuestionOutcome(ResponseBody):
    """The answer or, if it would be costly and was not `agreed` to, only the `estimate`."""

    answered: AnsweredQuestion | None = None
    estimate: RunEstimate | None = None


class QuestionLog(ResponseBody):
    """The latest questions, oldest first, and the one that is being answered."""

    questions: list[AnsweredQuestion]
    in_hand: str | None


@router.get("")
def get_questions(project: OpenBook) -> QuestionLog:
    """List the earlier questions, with their answers."""
    in_hand = question_in_hand(project)  # First, so that one which ends meanwhile is not missed by both.
    return QuestionLog(questions=list_questions(project), in_hand=in_hand)


@router.post("")
def ask_question(project: OpenBook, asked: QuestionRequest) -> QuestionOutcome:
    """Answer a question from the book. The answer is kept even if the page does not wait for it."""
    outcome = QuestionOutcome()

    def confirm(estimate: Estimate) -> bool:
        if estimate.needs_consent and not asked.agreed:
            outcome.estimate = RunEstimate.model_validate(estimate)
        return not outcome.estimate

    try:
        outcome.answered = ask_and_keep(project, asked.question, asked.chapter, confirm, follows=asked.follows)
    except StoppedError:
        if not outcome.estimate:
            raise
    return outcome
