"""Ties are the players' to settle."""

from collections.abc import Generator
from dataclasses import replace
from typing import TypeVar

from webapp.engine.fields import Answer
from webapp.engine.picks import Pick
from webapp.engine.questions import Option, Question, choose
from webapp.engine.words import capitalised
from webapp.rulesets.skirmish.errands import Aim
from webapp.rulesets.skirmish.model import Skirmish

T = TypeVar("T")
Settling = Generator[Question, Answer, Pick[T]]


def _settle(pick: Pick[T], text: str, options: list[Option]) -> Settling[T]:
    answer = yield from choose(text, options)
    chosen = pick.winners[[option.value for option in options].index(answer)]
    # After a tie it is the players who decided, so how the others lost explains nothing.
    return replace(pick, winners=(chosen,), runners_up=pick.runners_up if len(options) == 1 else ())


def settle_aim(pick: Pick[Aim], text: str) -> Settling[Aim]:
    return _settle(pick, text, [Option(aim.key, capitalised(aim.label), aim.at) for aim in pick.winners])


def settle_hex(game: Skirmish, pick: Pick[int], text: str) -> Settling[int]:
    return _settle(
        pick, text, [Option(game.hex_name(place), game.hex_name(place), place) for place in pick.winners]
    )
