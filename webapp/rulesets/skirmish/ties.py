"""Ties are the players' to settle."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from webapp.engine.doubts import Finding, Judge, standing_in
from webapp.engine.fields import Answer
from webapp.engine.picks import Pick
from webapp.engine.questions import Grounds, Option, Question, choose
from webapp.engine.rules import Rule
from webapp.engine.words import capitalised, listing
from webapp.rulesets.skirmish.errands import Aim
from webapp.rulesets.skirmish.model import Skirmish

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

    def standing_of(self, own: Sequence[T]) -> Finding:
        """How the best of some candidates fared."""
        pick, finding = self.pick, standing_in(self.pick, own)
        if finding.standing != "tied" or self.is_open:
            return finding
        taken, rule = pick.label(self.winner), pick.criteria[-1].rule if pick.criteria else None
        rivals = [pick.label(one) for one in pick.winners[1:] if self.winner in own or one in own]
        level = [one.says(one.measure(self.winner)) for one in pick.criteria if one.says]
        tie = capitalised(f"{listing([taken, *rivals], most=4)} tie")
        tie += f" (each {listing(level)})" if level else ""
        text = f"{tie}. That is for the players to settle, and it went to {taken}."
        return Finding(text, rule, standing="picked" if self.winner in own else "tied")


Settling = Generator[Question, Answer, Choice[T]]


def _settle(pick: Pick[T], text: str, options: list[Option], judge: Judge, by: Sequence[Rule]) -> Settling[T]:
    grounds = Grounds.of_tie(pick, *by)
    grounds = replace(grounds, reasons=grounds.reasons or ("Any of them will do, so the players pick.",))
    answer = yield from choose(text, options, judges=[judge], grounds=grounds)
    chosen = pick.winners[[option.value for option in options].index(answer)]
    others = (one for one in pick.winners if one != chosen)
    return Choice(replace(pick, winners=(chosen, *others)), is_settled=True)


def settle_aim(pick: Pick[Aim], text: str, judge: Judge, by: Sequence[Rule]) -> Settling[Aim]:
    options = [Option(aim.key, capitalised(aim.label), aim.at) for aim in pick.winners]
    return _settle(pick, text, options, judge, by)


def settle_hex(game: Skirmish, pick: Pick[int], text: str, judge: Judge, by: Sequence[Rule]) -> Settling[int]:
    options = [Option(game.hex_name(place), game.hex_name(place), place) for place in pick.winners]
    return _settle(pick, text, options, judge, by)
