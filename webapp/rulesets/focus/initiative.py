"""R4 and R5: which type of monster acts next, and which of its members."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from webapp.engine import Criterion, Explanation, Flow, Query, Step, kinds, marks
from webapp.mechanics import Place, criteria, filters, first_failure, select_piece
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
    is_kinds_name = not monster.number and any(kind.name == monster.name for kind in dungeon.kinds)
    return monster.number or (0 if is_kinds_name else _number_in(monster.name))


def _type_of(dungeon: Dungeon, members: list[Figure], done: set[str]) -> MonsterType:
    members.sort(key=lambda monster: (not monster.elite, _standee(dungeon, monster)))
    on_card = dungeon.card_of(members[0]).initiative
    initiatives = sorted({monster.initiative for monster in members}) if on_card is None else [on_card]
    waiting = [monster for monster in members if monster.id not in done]
    return MonsterType(kinds.kind_id(members[0]), initiatives, members, waiting)


def types(dungeon: Dungeon) -> list[MonsterType]:
    """By initiative. Among equals, those that have acted come first, and then the one whose go it is."""
    by_kind = defaultdict(list)
    for monster in dungeon.enemies:
        by_kind[kinds.kind_id(monster)].append(monster)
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
        # Older stored tables do not keep the type. Their open question is about the monster listed next.
        waiting = (monster for monster in dungeon.enemies if monster.id not in turn.done)
        return min(waiting, key=lambda monster: (monster.initiative, not monster.elite), default=None)
    tied = next_types(dungeon)
    return tied[0].waiting[0] if len(tied) == 1 else None


def why_next_by_default(dungeon: Dungeon, monster: Figure) -> tuple[str, ...]:
    """If it is next only by the house default, a sentence that says so."""
    if dungeon.intent_of(monster).move_spent or dungeon.intent_of(monster).stage != "begun":
        return ()
    waiting = [one for one in types(dungeon) if one.waiting]
    own = next(one for one in waiting if one.kind == kinds.kind_id(monster))
    if monster.id != own.waiting[0].id:
        return (f"{monster.label} was next when this turn was saved.",)
    peers = [one for one in own.waiting[1:2] if one.elite == monster.elite]
    if peers and _standee(dungeon, monster) in (0, _standee(dungeon, peers[0])):
        pair = f"{monster.label} before or after {peers[0].label}"
        return (f"No standee number puts {pair}, so it goes first.",)
    is_passing = any(one.initiative <= own.initiatives[-1] for one in waiting if one is not own)
    text = f"Those of its type differ in initiative, so they all act on the lowest, {own.initiative}."
    return (text,) if is_passing and len(own.initiatives) > 1 else ()


def settle_tie(dungeon: Dungeon) -> Flow[Dungeon]:
    """R4."""
    assert dungeon.turn is not None
    waiting = {one.kind: one for one in types(dungeon) if one.waiting}
    leaders = {
        kind: Place(kind, kinds.kind_name(dungeon, one.members[0]), one.waiting[0].at)
        for kind, one in waiting.items()
    }
    lowest: Criterion[Place] = criteria.least(
        "lowest initiative", rules.INITIATIVE, lambda it: waiting[it.id].initiative, "has initiative {}"
    )
    first = select_piece(sorted(leaders.values(), key=lambda it: it.at), (), [lowest])
    names = listing([it.label for it in first.winners], most=6)
    defaults = {rules.TYPE_ORDER for it in first.winners if len(waiting[it.id].initiatives) > 1}
    cited = (rules.INITIATIVE, *defaults)

    def explainer(query: Query) -> Explanation | None:
        if (monster := next((it for it in dungeon.enemies if it.id == query.id), None)) is None:
            return None
        has_acted = first_failure(monster, [filters.yet_to_act(dungeon, rules.INITIATIVE)])
        return has_acted or replace(first.standing_of([leaders[kinds.kind_id(monster)]]), rule=cited[-1])

    first = yield from first.settle(f"{names} tie on initiative. Which acts first?", cited, [explainer])
    tie = f"{names} tie on initiative {lowest.measure(first.winner)}"
    # Sorted, so that different orders that come to the same thing leave the same position.
    settled = dungeon.with_progress(kind=first.winner.id, plan=None, done=tuple(sorted(dungeon.turn.done)))
    yield Step(
        "order",
        f"{tie}, and the players chose {first.winner.label} to act first.",
        settled,
        facts={"first": first.winner.id},
        rules=(*cited, rules.TYPES),
        marks=(marks.outline([monster.at for monster in waiting[first.winner.id].waiting], "mate"),),
        explainers=(explainer,),
    )
    return settled
