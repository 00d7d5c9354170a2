"""Which of several tied foci are worth following, where only the end of the turn counts."""

from collections import defaultdict

from webapp.rulesets.focus.deciding import approach
from webapp.rulesets.focus.deciding.attack_choice import AttackChoice, attack_choice, unexplained_choice
from webapp.rulesets.focus.deciding.focus import MonsterActor
from webapp.rulesets.focus.deciding.target_groups import NOBODY, TargetGroup


def _endings(choice: AttackChoice) -> list[tuple[int, TargetGroup]]:
    """Where it could end its move, and whom it would hit from there."""
    if choice.is_in_reach:
        return [(at, group) for at in choice.hexes.winners for group in choice.groups_from(at)]
    return [(at, TargetGroup(NOBODY)) for at in approach.ends(choice)]


def with_new_endings(actor: MonsterActor) -> list[str]:
    """The ids of those that allow a move and an attack which none before them does."""
    foci = actor.focus.winners
    # After harm, or off solid ground, it may think again, and then its focus still matters.
    if actor.effort(foci[0]).harm or actor.position.board.terrain(actor.unit.at).enter == "none":
        return [it.id for it in foci]
    found: list[str] = []
    known: defaultdict[int, list[TargetGroup]] = defaultdict(list)
    for focus in foci:
        # The first is sure to be played.
        endings = _endings((unexplained_choice if found else attack_choice)(actor, focus))
        if not all(any(it.covers(group) for it in known[at]) for at, group in endings):
            found.append(focus.id)
            for at, group in endings:
                known[at].append(group)
    return found
