"""The form that makes a lesson from a step, as a table of its own or as a file."""

from dataclasses import replace
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, StringConstraints, ValidationError

from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import LONGEST_NAME, Json, Name, Prose
from webapp.formats.archive import Archive
from webapp.formats.scenario import Scenario
from webapp.formats.writing import write_scenario
from webapp.server.browsers import may_start_tables, tables
from webapp.server.downloads import download
from webapp.server.links import go_to
from webapp.server.table_page import hosted
from webapp.server.tables import first_archive
from webapp.study.lesson_drafts import Draft, lesson_drafts
from webapp.study.table_state import TableState

lesson_form = Blueprint("lesson_form", __name__)

_FILLED = StringConstraints(pattern=r"\S")


class _Form(BaseModel):
    topic: str
    title: Annotated[Name, _FILLED]
    question: Annotated[Prose, _FILLED]
    moral: Prose = ""


def _filled_in() -> _Form:
    try:
        return _Form.model_validate({key: it.replace("\r\n", "\n") for key, it in request.form.items()})
    except ValidationError:
        raise Refusal(
            f"A lesson needs a title of up to {LONGEST_NAME} characters and a question, in plain text."
        ) from None


def _drafts(state: TableState, node: int) -> dict[str, Draft]:
    return lesson_drafts(state.history, state.seen_from(node).view)


@lesson_form.post("/t/<key>/lesson-<int:node>/topics")
def topics(key: str, node: int) -> ResponseReturnValue:
    table = tables().open(hosted(key))
    try:
        found = table.ask(_topics, node)
    except Refusal as refusal:
        return jsonify(ok=False, faults=[str(refusal)]), 400
    return jsonify(ok=True, topics=found, title=table.title, may_start=may_start_tables())


def _topics(state: TableState, node: int) -> list[Json]:
    return [
        {"key": key, "label": label, "answer": answer, "question": lesson.question}
        for key, (label, position, answer) in _drafts(state, node).items()
        if (lesson := position.lesson)
    ]


def _scenario(state: TableState, node: int, form: _Form) -> Scenario:
    if not ((draft := _drafts(state, node).get(form.topic)) and draft.position.lesson):
        raise Refusal("That cannot be asked about this step.")
    lesson = replace(draft.position.lesson, question=form.question.strip(), moral=form.moral.strip())
    position = replace(draft.position, title=form.title, lesson=lesson)
    return Scenario(state.history.ruleset_for(position), position)


@lesson_form.post("/t/<key>/lesson-<int:node>/table")
def take(key: str, node: int) -> ResponseReturnValue:
    table = tables().open(hosted(key))
    if not may_start_tables():
        abort(403, "Only whoever runs this Hexplain can start a lesson here. You can download it instead.")
    return go_to("table.page", key=tables().add(table.ask(_as_a_table, node, _filled_in())))


def _as_a_table(state: TableState, node: int, form: _Form) -> Archive:
    return first_archive(_scenario(state, node, form))


@lesson_form.post("/t/<key>/lesson-<int:node>/file")
def file(key: str, node: int) -> Response:
    table, form = tables().open(hosted(key)), _filled_in()
    return download(table.ask(_as_a_file, node, form), form.title, ".toml")


def _as_a_file(state: TableState, node: int, form: _Form) -> str:
    return write_scenario(_scenario(state, node, form).position, "toml")
