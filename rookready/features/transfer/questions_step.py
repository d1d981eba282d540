"""The step of an import that asks about games that look alike, and about whatever else the files leave in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import render_template, request
from flask.typing import ResponseReturnValue

from rookready.base.web.forms import field_name
from rookready.base.web.navigation import see_other
from rookready.base.web.paging import Page, page_of, requested_page
from rookready.features.transfer.choices import Choices, Overlap
from rookready.features.transfer.drafts import Draft
from rookready.features.transfer.importing.games import GamesReview
from rookready.features.transfer.importing.overlap import LookAlike
from rookready.features.transfer.importing.stored_games import StoredGame
from rookready.features.transfer.reading.doubts import Doubt
from rookready.features.transfer.reading.game_rows import GameRow
from rookready.sdk import gettext
from rookready.sdk.text import day_text

_QUESTIONS_ON_A_PAGE = 25


@dataclass(frozen=True)
class _Question:
    """A doubt, or a pair of games that look alike, as the form has it."""

    key: str
    options: dict[str, str]
    value: str
    text: str = ""
    alike: LookAlike | None = None

    @property
    def field_name(self) -> str:
        return field_name("decision", self.key)


def questions_step(draft: Draft, review: GamesReview) -> ResponseReturnValue:
    page = _page_of_questions(review, draft.choices, requested_page())
    if request.method == "POST":
        _save_decisions(draft, page.items)
        if wanted_page := request.form.get("page", type=int):
            return see_other(".questions", draft=draft.token, page=wanted_page)
        if all(alike.answer(draft.choices) for alike in review.overlaps.asked):
            return see_other(".confirm", draft=draft.token)
        page = _page_of_questions(review, draft.choices, 1)
    html = render_template(
        "features/transfer/questions.html",
        draft=draft,
        page=page,
        has_questions=True,
        look_alikes=[question for question in page.items if question.alike],
        look_alike_count=len(review.overlaps.asked),
        doubts=[question for question in page.items if not question.alike],
        doubt_count=len(review.doubts),
        needs_an_answer=request.method == "POST",
        whereabouts=_whereabouts,
    )
    return html, 422 if request.method == "POST" else 200


def _page_of_questions(review: GamesReview, choices: Choices, number: int) -> Page[_Question]:
    questions = [_about_look_alike(alike, choices) for alike in review.overlaps.asked]
    questions += [_about_doubt(doubt, choices) for doubt in review.doubts]
    return page_of(questions, number, _QUESTIONS_ON_A_PAGE)


def _about_look_alike(alike: LookAlike, choices: Choices) -> _Question:
    options = {
        "": gettext("As answered above"),
        Overlap.SAME.value: gettext("The same game"),
        Overlap.DIFFERENT.value: gettext("Different games"),
    }
    return _Question(alike.key, options, alike.exception(choices) or "", alike=alike)


def _about_doubt(doubt: Doubt, choices: Choices) -> _Question:
    return _Question(doubt.key, dict(doubt.options), doubt.decision(choices), doubt.text)


def _save_decisions(draft: Draft, shown: Sequence[_Question]) -> None:
    decisions = dict(draft.choices.decisions)
    for question in shown:
        value = request.form.get(question.field_name)
        if value == "":
            decisions.pop(question.key, None)
        elif value in question.options:
            decisions[question.key] = value
    overlap = request.form.get("overlap", type=Overlap) or draft.choices.overlap
    draft.choose(decisions=decisions, overlap=overlap)


def _whereabouts(game: GameRow | StoredGame) -> str:
    """The small print under a game: where it was found, its day, its event and its round."""
    if isinstance(game, GameRow):
        facts = [game.place, day_text(game.day), game.event]
    else:
        facts = [gettext("In the club's records"), day_text(game.day), game.event_name]
    if game.round:
        facts.append(gettext("Round %(number)s", number=game.round))
    return " · ".join(fact for fact in facts if fact)
