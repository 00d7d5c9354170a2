"""Ties are the players' to settle."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from webapp.engine import Answer, Explainer, Explanation, Option, Pick, Question, Rationale, Rule, choose
from webapp.mechanics.unported import standing_in
from webapp.rulesets.skirmish.errands import Aim
from webapp.rulesets.skirmish.model import Skirmish
from webapp.words import capitalised, listing

T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    """A pick, and what the players made of any tie that it left."""

    pick: Pick[T]
    """Once it is settled, the one that was taken comes first among the winners."""
    is_settled: bool = False

    @property
    def winner(self) -> T:
        return self.pick.winner

    @property
    def is_open(self) -> bool:
        return len(self.pick.winners) > 1 and not self.is_settled

    @property
    def shown(self) -> Pick[T]:
        """After a tie it is the players who decided, so a step does not say how the others lost."""
        is_tie = len(self.pick.winners) > 1
        return replace(self.pick, winners=(self.winner,), runners_up=()) if is_tie else self.pick

    def standing_of(self, own: Sequence[T]) -> Explanation:
        """How the best of some candidates fared."""
        pick, explanation = self.pick, standing_in(self.pick, own)
        if explanation.standing != "tied" or self.is_open:
            return explanation
        taken, rule = pick.label(self.winner), pick.criteria[-1].rule if pick.criteria else None
        rivals = [pick.label(one) for one in pick.winners[1:] if self.winner in own or one in own]
        level = [one.says(one.measure(self.winner)) for one in pick.criteria if one.says]
        tie = capitalised(f"{listing([taken, *rivals], most=4)} tie")
        tie += f" (each {listing(level)})" if level else ""
        text = f"{tie}. That is for the players to settle, and it went to {taken}."
        return Explanation(text, rule, standing="picked" if self.winner in own else "tied")


Settling = Generator[Question, Answer, Choice[T]]


def _settle(
    pick: Pick[T], text: str, options: list[Option], explainer: Explainer, by: Sequence[Rule]
) -> Settling[T]:
    rationale = Rationale.of_tie(pick, *by)
    rationale = replace(
        rationale, reasons=rationale.reasons or ("Any of them will do, so the players pick.",)
    )
    answer = yield from choose(text, options, explainers=[explainer], rationale=rationale)
    chosen = pick.winners[[option.value for option in options].index(answer)]
    others = (one for one in pick.winners if one != chosen)
    return Choice(replace(pick, winners=(chosen, *others)), is_settled=True)


def settle_aim(pick: Pick[Aim], text: str, explainer: Explainer, by: Sequence[Rule]) -> Settling[Aim]:
    options = [Option(aim.key, capitalised(aim.label), aim.at) for aim in pick.winners]
    return _settle(pick, text, options, explainer, by)


def settle_hex(
    game: Skirmish, pick: Pick[int], text: str, explainer: Explainer, by: Sequence[Rule]
) -> Settling[int]:
    options = [Option(game.hex_name(place), game.hex_name(place), place) for place in pick.winners]
    return _settle(pick, text, options, explainer, by)
