"""A game's scene, with what the table has added to it: what-ifs, notes and a lesson."""

from webapp.engine.fields import Json
from webapp.engine.game import Game
from webapp.scenarios import lessons
from webapp.server.scene import scene_of
from webapp.study.guessing import is_asking, standing_verdict
from webapp.study.sitting import REAL, Sitting


def table_scene(sitting: Sitting, game: Game) -> Json:
    state = sitting.state
    return scene_of(game, state.automatic) | {
        "line": state.line,
        "what_ifs": [what_if.number for what_if in state.what_ifs],
        "notes": [vars(note) | {"hexes": list(note.hexes)} for note in sitting.notes_on(game.cursor.view)],
        "lesson": _lesson(sitting, game),
    }


def _lesson(sitting: Sitting, game: Game) -> Json | None:
    if (lesson := game.position.lesson) is None or sitting.state.line != REAL:
        return None
    verdict, names, name = standing_verdict(sitting), list(lessons()), sitting.state.lesson
    return {
        "question": lesson.question,
        "is_asking": is_asking(sitting),
        "asks_for_a_piece": lesson.asks_for_a_piece,
        "choices": list(lesson.choices),
        "nothing": lesson.nothing,
        "verdict": verdict and vars(verdict) | {"moral": lesson.moral},
        "next": next(iter(names[names.index(name) + 1 :]), None) if name in names else None,
    }
