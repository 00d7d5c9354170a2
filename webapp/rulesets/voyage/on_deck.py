"""V10: the routine of an enemy on deck."""

from collections import Counter
from functools import partial

from webapp.engine import Explanation, Fit, Flow, Query, Step, Unfit, marks, report
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.rulesets.voyage import damage, dice, order
from webapp.rulesets.voyage.model import Boarder, DiceAbility, Sea, rules
from webapp.rulesets.voyage.routine import Attempt, Routine, follow, roll_row
from webapp.words import listing


def routine(sea: Sea, boarder: Boarder) -> Routine:
    abilities = [
        (f"Use its ability for {dice.tally(it.faces)}", partial(_try_ability, sea, boarder, index, it))
        for index, it in enumerate(sea.card_of(boarder).abilities)
    ]
    roll = roll_row(sea, boarder, None if abilities else _why_harmless(sea, boarder))
    return [roll, *abilities, ("Damage the ship", partial(_try_attack, sea, boarder))]


def act(sea: Sea, boarder: Boarder) -> Flow[Sea]:
    def idle() -> Step:
        why = _why_harmless(sea, boarder)
        text = f"{boarder.label} does no harm: {why or 'its dice show no damage and trigger no ability'}."
        by, explainer = rules.CONDITIONS if why else rules.ON_DECK_ROLL, partial(_explain, sea, boarder)
        return Step("wait", text, sea, boarder.id, rules=(by,), explainers=(explainer,))

    return follow(sea, boarder, routine(sea, boarder), idle)


def _why_harmless(sea: Sea, boarder: Boarder) -> str | None:
    """A condition stops its damage, but not what else its abilities do."""
    return boarder.why_unable("cannot-attack") or sea.host_of(boarder).why_unable("cannot-be-targeted")


def _explain(sea: Sea, boarder: Boarder, query: Query) -> Explanation | None:
    if query.is_word or query.id in sea.all_enemies:
        return order.explain(sea, boarder, query)
    if query.at == sea.host_of(boarder).at and (why := _why_harmless(sea, boarder)):
        return Explanation(f"{why}.", rules.CONDITIONS)
    return order.explain_host(sea, boarder, query)


def _try_ability(sea: Sea, boarder: Boarder, index: int, ability: DiceAbility) -> Attempt:
    if index in sea.progress.abilities:
        return Unfit("Already used")
    if short := Counter(ability.faces) - Counter(die.face for die in sea.progress.dice):
        return Unfit(f"The roll is {dice.tally(short.elements())} short")
    return Fit("The roll has what it needs", _use_ability(sea, boarder, index, ability))


def _use_ability(sea: Sea, boarder: Boarder, index: int, ability: DiceAbility) -> Flow[Sea]:
    """One die can serve several abilities, and still deal its damage."""
    rolled = sea.progress.dice
    for face, needed in Counter(ability.faces).items():
        rolled = dice.spend(rolled, dice.showing(rolled, face)[:needed], "ability")
    sea = sea.with_acting(dice=rolled, abilities=(*sea.progress.abilities, index))
    text = f"{boarder.label} uses an ability aboard {sea.host_of(boarder).label}: {ability.effect}"
    reasons = (f"{why}, so no damage is dealt.",) if (why := _why_harmless(sea, boarder)) else ()
    by, explainers = (rules.ON_DECK_ROLL,), (partial(_explain, sea, boarder),)
    yield Step("ability", text, sea, boarder.id, rules=by, reasons=reasons, explainers=explainers)
    return sea


def _try_attack(sea: Sea, boarder: Boarder) -> Attempt:
    if why := "It has dealt its damage" if sea.progress.attacked else _why_harmless(sea, boarder):
        return Unfit(why)
    hits, used = dice.showing(sea.progress.dice, "damage"), sea.progress.abilities
    extra = sum(it.damage for index, it in enumerate(sea.card_of(boarder).abilities) if index in used)
    if not (total := len(hits) + extra):
        return Unfit("It has no damage to deal")
    parts = {
        "die" if len(hits) == 1 else "dice": len(hits),
        "ability" if len(used) == 1 else "abilities": extra,
    }
    sources = listing([f"{amount} from its {source}" for source, amount in parts.items() if amount])
    sources += f", cut to the limit of {LARGEST_NUMBER}" if total > LARGEST_NUMBER else ""
    sea = sea.with_acting(dice=dice.spend(sea.progress.dice, hits, "hit"), attacked=True)
    return Fit(sources, _attack(sea, boarder, min(total, LARGEST_NUMBER), f"It deals {sources}."))


def _attack(sea: Sea, boarder: Boarder, rolled: int, how: str) -> Flow[Sea]:
    host, explainers = sea.host_of(boarder), (partial(_explain, sea, boarder),)
    text = f"{boarder.label} deals {rolled} damage. How much does {host.label} take?"
    by = (rules.ON_DECK_ROLL, *damage.defence_rules(sea, host, rolled))
    dealt = int((yield from report(text, rolled, (), [marks.outline([host.at], "target")], by, explainers)))
    return (yield from damage.hit(sea, boarder, host, rolled, dealt, how, by, explainers))
