"""V10: an on-deck enemy's activation."""

from collections import Counter
from dataclasses import replace
from functools import partial

from webapp.engine import Explainer, Explanation, Fit, Flow, Query, Step, Unfit, marks, report
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.rulesets.voyage import dice, harm
from webapp.rulesets.voyage.model import Ability, Boarder, Sea, rules
from webapp.rulesets.voyage.order import explain_order, only_against_host
from webapp.rulesets.voyage.routine import Row, Verdict, follow, roll_row
from webapp.words import listing


def rows(sea: Sea, boarder: Boarder) -> list[Row]:
    abilities = [
        Row(f"Use its ability for {dice.tally(ability.faces)}", partial(_try_ability, sea, boarder, index))
        for index, ability in enumerate(sea.card_of(boarder).abilities)
    ]
    roll = roll_row(sea, boarder, None if abilities else _why_harmless(sea, boarder))
    return [roll, *abilities, Row("Damage the ship", partial(_try_attack, sea, boarder))]


def _why_harmless(sea: Sea, boarder: Boarder) -> str | None:
    """A condition stops its damage, but not what else its abilities do."""
    return boarder.why_unable("cannot-attack") or sea.host_of(boarder).why_unable("cannot-be-targeted")


def _explain_victim(sea: Sea, boarder: Boarder) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if query.is_word or query.id in sea.foes:
            return explain_order(sea, boarder)(query)
        host = sea.host_of(boarder)
        text = only_against_host(sea, boarder)
        if query.at != host.at:
            return Explanation(text, rules.ON_DECK)
        why = _why_harmless(sea, boarder)
        return (
            Explanation(f"{why}.", rules.CONDITIONS)
            if why
            else Explanation(text, rules.ON_DECK, standing="picked")
        )

    return explainer


def act(sea: Sea, boarder: Boarder) -> Flow[Sea]:
    def idle() -> Step:
        why = _why_harmless(sea, boarder) or "its dice show no damage and trigger no ability"
        text = f"{boarder.label} does no harm: {why}."
        by = rules.CONDITIONS if _why_harmless(sea, boarder) else rules.ON_DECK_ROLL
        return Step("wait", text, sea, boarder.id, rules=(by,), explainers=(_explain_victim(sea, boarder),))

    return follow(sea, boarder, rows(sea, boarder), idle)


def effect(ability: Ability) -> str:
    text = ability.text.strip()
    parts = [
        text + "." if text[-1:].isalnum() else text,
        f"+{ability.damage} damage." if ability.damage else "",
    ]
    return " ".join(filter(None, parts)) or "No effect."


def _try_ability(sea: Sea, boarder: Boarder, index: int) -> Verdict:
    ability = sea.card_of(boarder).abilities[index]
    if index in sea.progress.abilities:
        return Unfit("Already used")
    if short := Counter(ability.faces) - Counter(die.face for die in sea.progress.dice):
        return Unfit(f"The roll is {dice.tally(short.elements())} short")
    return Fit("The roll has what it needs", _use_ability(sea, boarder, index, ability))


def _use_ability(sea: Sea, boarder: Boarder, index: int, ability: Ability) -> Flow[Sea]:
    """One die can serve several abilities, and still deal its damage."""
    rolled = sea.progress.dice
    for face, needed in Counter(ability.faces).items():
        showing = [place for place, die in enumerate(rolled) if die.face == face]
        rolled = dice.spend(rolled, showing[:needed], "ability")
    sea = sea.noting(dice=rolled, abilities=(*sea.progress.abilities, index))
    text = f"{boarder.label} uses an ability aboard {sea.host_of(boarder).label}: {effect(ability)}"
    reasons = (f"{why}, so no damage is dealt.",) if (why := _why_harmless(sea, boarder)) else ()
    explainers = (_explain_victim(sea, boarder),)
    yield Step(
        "ability", text, sea, boarder.id, rules=(rules.ON_DECK_ROLL,), reasons=reasons, explainers=explainers
    )
    return sea


def _try_attack(sea: Sea, boarder: Boarder) -> Verdict:
    if sea.progress.attacked:
        return Unfit("It has dealt its damage")
    if why := _why_harmless(sea, boarder):
        return Unfit(why)
    hits = [index for index, die in enumerate(sea.progress.dice) if die.face == "damage"]
    abilities = enumerate(sea.card_of(boarder).abilities)
    extra = sum(ability.damage for index, ability in abilities if index in sea.progress.abilities)
    if not hits and not extra:
        return Unfit("It has no damage to deal")
    parts = [f"{len(hits)} from its {'die' if len(hits) == 1 else 'dice'}"] if hits else []
    parts += (
        [f"{extra} from its {'ability' if len(sea.progress.abilities) == 1 else 'abilities'}"]
        if extra
        else []
    )
    sea = sea.noting(dice=dice.spend(sea.progress.dice, hits, "hit"), attacked=True)
    total, sources = len(hits) + extra, listing(parts)
    sources += f", cut to the limit of {LARGEST_NUMBER}" if total > LARGEST_NUMBER else ""
    return Fit(sources, _attack(sea, boarder, min(total, LARGEST_NUMBER), sources))


def _attack(sea: Sea, boarder: Boarder, rolled: int, sources: str) -> Flow[Sea]:
    host, explainers = sea.host_of(boarder), (_explain_victim(sea, boarder),)
    question = f"{boarder.label} deals {rolled} damage. How much does {host.label} take?"
    aimed = [marks.outline([host.at], "target")]
    by = (rules.ON_DECK_ROLL, *harm.unshielded(sea, host, rolled))
    damage = int((yield from report(question, rolled, (), aimed, by, explainers)))
    sea = harm.damaged(sea, host, damage)
    changed = f" The table made it {damage}." if damage != rolled else ""
    step = harm.attack_step(sea, boarder, "attacks", host, damage)
    reasons = (f"It deals {sources}.{changed}",)
    yield replace(step, rules=by, reasons=reasons, explainers=explainers)
    yield from harm.sinking(sea, host)
    return sea
