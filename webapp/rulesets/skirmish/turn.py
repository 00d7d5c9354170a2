"""The foes' turn: the Luck, each foe's action, then the melee."""

from dataclasses import replace

from webapp.engine.ruleset import Activation
from webapp.engine.steps import Flow, Step
from webapp.engine.words import listing
from webapp.rulesets.skirmish import prizes, rules, stacking
from webapp.rulesets.skirmish.activation import act
from webapp.rulesets.skirmish.deeds import fight
from webapp.rulesets.skirmish.model import Fighter, Skirmish, SkirmishTurn
from webapp.rulesets.skirmish.tactics import acting_order, draw_luck


def begin(game: Skirmish) -> Skirmish:
    """Foes that are activated one at a time share their round's Luck."""
    return replace(
        game, turn=SkirmishTurn(phase="action" if game.skirmish.luck_round == game.round else "luck")
    )


def yet_to_act(game: Skirmish) -> list[Fighter]:
    """In this phase."""
    turn = game.progress
    done = set(turn.done)
    waiting = [foe for foe in acting_order(game) if foe.id not in done]
    if turn.phase == "melee":
        return [foe for foe in waiting if foe.id not in turn.shot and game.targets_beside(foe)]
    return waiting


def next_activation(game: Skirmish) -> Activation[Skirmish] | None:
    turn = game.progress
    if turn.phase == "luck":
        return Activation(draw_luck(game))
    if stack := next((stack for stack in turn.stacks if stacking.is_decided(game, stack)), None):
        return Activation(stacking.resolve(game, stack))
    newcomers = {stack.newcomer for stack in turn.stacks}
    if claim := next((claim for claim in turn.claims if claim.unit not in newcomers), None):
        return Activation(prizes.settle(game, claim))
    if waiting := yet_to_act(game):
        foe = waiting[0]
        return Activation(fight(game, foe) if turn.phase == "melee" else act(game, foe), foe.id, foe.label)
    return Activation(_begin_melee(game)) if turn.phase == "action" else None


def _begin_melee(game: Skirmish) -> Flow[Skirmish]:
    game = game.with_progress(phase="melee", done=game.sitting_out)
    if fighters := yet_to_act(game):
        names = listing([foe.label for foe in fighters], most=6)
        yield Step("melee", f"All foes have acted. Now the melee: {names}.", game, rules=(rules.MELEE,))
    return game
