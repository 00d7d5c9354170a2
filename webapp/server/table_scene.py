"""A game's scene, with what the table has added to it: what-ifs, notes and a lesson."""

from webapp.engine.history.game import Game
from webapp.engine.model.fields import Json
from webapp.scenarios import lesson_names
from webapp.server.scene import scene_of
from webapp.server.scene_types import Scene, WrittenGrade, WrittenLesson
from webapp.study.lessons import is_asking, standing_grade
from webapp.study.table_state import REAL, Grade, TableState


def table_scene(state: TableState, game: Game) -> Json:
    saved = state.saved
    scene: Scene = {
        **scene_of(game, saved.automatic),
        "line": saved.line,
        "what_ifs": [what_if.number for what_if in saved.what_ifs],
        "notes": [vars(note) | {"hexes": list(note.hexes)} for note in state.notes_on(game.cursor.view)],
        "lesson": _lesson(state, game),
    }
    return dict(scene)


def _lesson(state: TableState, game: Game) -> WrittenLesson | None:
    if (lesson := game.position.lesson) is None or state.saved.line != REAL:
        return None
    verdict, names, name = standing_grade(state), lesson_names(), state.saved.lesson
    return {
        "question": lesson.question,
        "is_asking": is_asking(state),
        "asks_for_a_piece": lesson.asks_for_a_piece,
        "choices": list(lesson.choices),
        "nothing": lesson.nothing,
        "verdict": _grade(verdict, lesson.moral) if verdict else None,
        "next": next(iter(names[names.index(name) + 1 :]), None) if name in names else None,
    }


def _grade(grade: Grade, moral: str) -> WrittenGrade:
    return {
        "is_right": grade.is_right,
        "text": grade.text,
        "why_not": grade.why_not,
        "shown_at": grade.shown_at,
        "moral": moral,
    }
