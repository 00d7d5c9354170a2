"""R4 and R5: which type of monster acts next, and which of its members."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from webapp.engine import Explanation, Flow, Option, Query, Rationale, Step, choose, marks
from webapp.engine.model.kinds import kind_id, kind_name
from webapp.rulesets.focus.model import Dungeon, Figure, rules
from webapp.words import listing


class MonsterType(NamedTuple):
    kind: str
    initiatives: list[int]
    """Each that a member has this round, the lowest first. There is one, unless a file gave them several."""
    members: list[Figure]
    """In acting order."""
    waiting: list[Figure]

    @property
    def initiative(self) -> int:
        return self.initiatives[0]


@lru_cache(maxsize=4096)
def _number_in(name: str) -> int:
    found = re.search(r"\s#?([0-9]+)$", name)
    return int(found[1]) if found else 0


def _standee(dungeon: Dungeon, monster: Figure) -> int:
    """0 if it has no number. One in its kind's own name is no standee's."""
    return monster.number or (
        0 if any(kind.name == monster.name for kind in dungeon.kinds) else _number_in(monster.name)
    )


def _type_of(dungeon: Dungeon, members: list[Figure], done: set[str]) -> MonsterType:
    members.sort(key=lambda monster: (not monster.elite, _standee(dungeon, monster)))
    on_card = dungeon.card_of(members[0]).initiative
    initiatives = sorted({monster.initiative for monster in members}) if on_card is None else [on_card]
    waiting = [monster for monster in members if monster.id not in done]
    return MonsterType(kind_id(members[0]), initiatives, members, waiting)


def types(dungeon: Dungeon) -> list[MonsterType]:
    """By initiative. Among equals, those that have acted come first, and then the one whose go it is."""
    by_kind = defaultdict(list)
    for monster in dungeon.enemies:
        by_kind[kind_id(monster)].append(monster)
    done, acting = (set(dungeon.turn.done), dungeon.turn.kind) if dungeon.turn else (set[str](), None)
    found = (_type_of(dungeon, members, done) for members in by_kind.values())
    return sorted(found, key=lambda one: (one.initiative, bool(one.waiting), one.kind != acting))


def next_types(dungeon: Dungeon) -> list[MonsterType]:
    """More than one if the players must choose. A type that has begun goes on, whatever its card now says."""
    waiting = [one for one in types(dungeon) if one.waiting]
    begun = [one for one in waiting if dungeon.turn and one.kind == dungeon.turn.kind]
    return begun or [one for one in waiting if one.initiative == waiting[0].initiative]


def next_monster(dungeon: Dungeon) -> Figure | None:
    """None when all have acted, or while a tie between types is open."""
    if (turn := dungeon.turn) is None:
        return None
    begun = dungeon.by_id.get(turn.plan.unit) if turn.plan else None
    if begun and begun.side == "enemy" and begun.id not in turn.done:
        return begun
    if turn.kind is None:
        # Store 2 did not keep the type. A question that it left open is about the monster that it had next.
        waiting = (monster for monster in dungeon.enemies if monster.id not in turn.done)
        return min(waiting, key=lambda monster: (monster.initiative, not monster.elite), default=None)
    tied = next_types(dungeon)
    return tied[0].waiting[0] if len(tied) == 1 else None


def by_default(dungeon: Dungeon, monster: Figure) -> str | None:
    """If it is next only by the house default, a sentence that says so."""
    if dungeon.plan_of(monster).move_spent or dungeon.plan_of(monster).stage != "begun":
        return None
    waiting = [one for one in types(dungeon) if one.waiting]
    own = next(one for one in waiting if one.kind == kind_id(monster))
    if monster.id != own.waiting[0].id:
        return f"{monster.label} was next when this turn was saved."
    peers = [one for one in own.waiting[1:2] if one.elite == monster.elite]
    if peers and _standee(dungeon, monster) in (0, _standee(dungeon, peers[0])):
        return f"No standee number puts {monster.label} before or after {peers[0].label}, so it goes first."
    if len(own.initiatives) > 1 and any(
        one.initiative <= own.initiatives[-1] for one in waiting if one is not own
    ):
        return f"Those of its type differ in initiative, so they all act on the lowest, {own.initiative}."
    return None


def settle_tie(dungeon: Dungeon, tied: list[MonsterType]) -> Flow[Dungeon]:
    assert dungeon.turn is not None
    tied, initiative = sorted(tied, key=lambda one: one.waiting[0].at), tied[0].initiative
    names = {one.kind: kind_name(dungeon, one.members[0]) for one in tied}
    tie = f"{listing([*names.values()], most=6)} tie on initiative {initiative}"
    cited = (rules.INITIATIVE, *{rules.TYPE_ORDER for one in tied if len(one.initiatives) > 1})

    def explainer(query: Query) -> Explanation | None:
        own = next((one for one in types(dungeon) if any(it.id == query.id for it in one.members)), None)
        if own is None:
            return None
        if all(it.id != query.id for it in own.waiting):
            return Explanation(f"{query.label} has no more to do in this turn.", rules.INITIATIVE)
        if own.kind in names:
            return Explanation(f"{tie}, and the players choose.", cited[-1], standing="tied")
        text = f"{query.label} has initiative {own.initiative}, which comes after {initiative}."
        return Explanation(text, rules.INITIATIVE, standing="lost")

    options = [Option(one.kind, names[one.kind], one.waiting[0].at) for one in tied]
    kind = yield from choose(
        f"{tie}. Which acts first?", options, explainers=[explainer], rationale=Rationale(cited)
    )
    first = next(one for one in tied if one.kind == kind)
    # Sorted, so that different orders that come to the same thing leave the same position.
    settled = dungeon.with_progress(kind=kind, plan=None, done=tuple(sorted(dungeon.turn.done)))
    yield Step(
        "order",
        f"{tie}, and the players chose {names[first.kind]} to act first.",
        settled,
        facts={"first": first.kind},
        rules=(*cited, rules.TYPES),
        marks=(marks.outline([monster.at for monster in first.waiting], "mate"),),
        explainers=(explainer,),
    )
    return settled
