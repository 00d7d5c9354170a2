"""The foes' turn: the Luck, each foe's action, then the melee."""

from dataclasses import replace

from webapp.engine import Activation
from webapp.rulesets.skirmish import melee, prizes, stacking
from webapp.rulesets.skirmish.activation import act
from webapp.rulesets.skirmish.model import Figure, Skirmish, SkirmishTurn
from webapp.rulesets.skirmish.rows import acting_order
from webapp.rulesets.skirmish.tactics_bar import draw_luck


def begin(game: Skirmish) -> Skirmish:
    """Foes that are activated one at a time share their round's Luck."""
    is_drawn = game.skirmish.luck_round == game.round
    return replace(game, turn=SkirmishTurn(phase="action" if is_drawn else "luck"))


def yet_to_act(game: Skirmish) -> list[Figure]:
    """In this phase."""
    if game.progress.phase == "melee":
        return melee.yet_to_fight(game)
    done = set(game.progress.done)
    return [foe for foe in acting_order(game) if foe.id not in done]


def next_activation(game: Skirmish) -> Activation[Skirmish] | None:
    turn = game.progress
    if turn.phase == "luck":
        return Activation(draw_luck(game))
    if stack := next((stack for stack in turn.stacks if stacking.is_decided(game, stack)), None):
        return Activation(stacking.resolve(game, stack))
    newcomers = {stack.newcomer for stack in turn.stacks}
    if claim := next((claim for claim in turn.claims if claim.unit not in newcomers), None):
        flow, foe = prizes.settle(game, claim), game.by_id.get(claim.unit)
        return Activation(flow, foe.id, foe.label) if foe else Activation(flow)
    if waiting := yet_to_act(game):
        foe = waiting[0]
        return Activation(
            melee.fight(game, foe) if turn.phase == "melee" else act(game, foe), foe.id, foe.label
        )
    return Activation(melee.begin(game)) if turn.phase == "action" else None
