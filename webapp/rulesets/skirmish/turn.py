"""The foes' turn: the Luck, each foe's action, then the melee."""

from dataclasses import replace

from webapp.engine import Activation, Flow, Step
from webapp.mechanics import Filter, passing
from webapp.rulesets.skirmish import prizes, stacking
from webapp.rulesets.skirmish.activation import act
from webapp.rulesets.skirmish.deeds import fight
from webapp.rulesets.skirmish.model import Fighter, Skirmish, SkirmishTurn, rules
from webapp.rulesets.skirmish.order import explain_melee_order
from webapp.rulesets.skirmish.rows import acting_order
from webapp.rulesets.skirmish.tactics import draw_luck
from webapp.words import listing


def begin(game: Skirmish) -> Skirmish:
    """Foes that are activated one at a time share their round's Luck."""
    return replace(
        game, turn=SkirmishTurn(phase="action" if game.skirmish.luck_round == game.round else "luck")
    )


def _turn_filters(game: Skirmish) -> tuple[Filter[Fighter], ...]:
    """What a foe must pass to have a part still to play in this phase."""
    turn = game.progress
    done = set(turn.done)
    waiting: Filter[Fighter] = Filter(
        rules.ROWS,
        lambda foe: foe.id not in done,
        lambda foe: (foe.why_unable("skips-turn") or f"{foe.label} has no further part in this turn") + ".",
    )
    if turn.phase != "melee":
        return (waiting,)
    held_fire: Filter[Fighter] = Filter(
        rules.STRAY_MELEE,
        lambda foe: foe.id not in turn.shot,
        lambda foe: f"{foe.label} shot this turn, so it takes no part in the melee.",
    )
    has_target: Filter[Fighter] = Filter(
        rules.MELEE,
        lambda foe: bool(game.targets_beside(foe)),
        lambda foe: (
            (foe.why_unable("cannot-attack") or f"{foe.label} is next to no hero that it could strike") + "."
        ),
    )
    return waiting, held_fire, has_target


def yet_to_act(game: Skirmish) -> list[Fighter]:
    """In this phase."""
    return passing(acting_order(game), _turn_filters(game))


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
        return Activation(fight(game, foe) if turn.phase == "melee" else act(game, foe), foe.id, foe.label)
    return Activation(_begin_melee(game)) if turn.phase == "action" else None


def _begin_melee(game: Skirmish) -> Flow[Skirmish]:
    game = game.with_progress(phase="melee", done=game.sitting_out)
    if fighters := yet_to_act(game):
        names = listing([foe.label for foe in fighters], most=6)
        text, explainer = (
            f"All foes have acted. Now the melee: {names}.",
            explain_melee_order(game, fighters, _turn_filters(game)),
        )
        near = (foe for foe in game.enemies if foe.id not in game.sitting_out and game.targets_beside(foe))
        by = [rules.MELEE]
        by += [rules.STRAY_MELEE] if not all(map(game.engaged_by, near)) else []
        by += [rules.MINION_HEX] if len(fighters) > 1 and any(foe.is_minion for foe in fighters) else []
        yield Step("melee", text, game, rules=tuple(by), explainers=(explainer,))
    return game
