"""Why a monster did not go for some other character, or to some other hex. The real picks answer."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from webapp.engine import Explainer, Explanation, Pick, Query, marks, pick_best
from webapp.hexes.proximity import proximity_on
from webapp.mechanics import first_failure
from webapp.mechanics.unported import standing_in
from webapp.rulesets.focus import house
from webapp.rulesets.focus.groups import Places, certain
from webapp.rulesets.focus.hunt import Hunt, Shot
from webapp.rulesets.focus.model import rules
from webapp.rulesets.focus.outlook import Outlook
from webapp.rulesets.focus.phrases import briefly, effort_words
from webapp.rulesets.focus.sightlines import sightline
from webapp.words import capitalised, hexes, listing, move_points, terrain_on


def _on_figures(outlook: Outlook, weigh: Callable[[int], Explanation]) -> Explainer:
    def explainer(query: Query) -> Explanation | None:
        if query.id is None or query.id == outlook.monster.id:
            return None
        if character := next((one for one in outlook.characters.values() if one.id == query.id), None):
            if not (barred := first_failure(character.at, outlook.filters)):
                return weigh(character.at)
            return house.credited(
                barred, house.deciding(outlook, lambda other: character.at in other.focus.candidates)
            )
        return Explanation(f"{query.label} is a monster, and monsters attack only characters.", rules.FOCUS)

    return explainer


def _on_hexes(weigh: Callable[[int], Explanation | None]) -> Explainer:
    return lambda query: weigh(query.at) if query.at is not None and query.id is None else None


def _chosen_by_players(explanation: Explanation, is_chosen: bool) -> Explanation:
    """For a tie that has been settled."""
    if explanation.standing != "tied":
        return explanation
    return replace(
        explanation,
        text=f"{explanation.text} The players chose {'it' if is_chosen else 'otherwise'}.",
        rule=rules.TIES,
    )


def _standing(pick: Pick[int], place: int) -> Explanation:
    """As `standing_in`, less the ties that go without saying."""
    if place in pick.winners:
        return standing_in(pick, [place])
    duel = briefly(pick.among([pick.winner, place]))
    (loss,) = duel.runners_up
    return Explanation(duel.explain(loss), loss.criterion.rule, standing="lost")


def _as_focus(outlook: Outlook, character: int) -> Explanation:
    route = outlook.mover.route(outlook.attack_hex(character))
    drawn = (marks.path(route, outlook.monster, "alternative"),) if route.cost else ()
    return replace(_standing(outlook.focus, character), marks=drawn)


def _explain_focus(outlook: Outlook) -> Explainer:
    def weigh(character: int) -> Explanation:
        defaults = house.deciding(outlook, lambda other: character in other.focus.winners)
        return house.credited(_as_focus(outlook, character), defaults)

    return _on_figures(outlook, weigh)


def explainers_without_focus(outlook: Outlook) -> tuple[Explainer, ...]:
    """It has none, or the players have yet to choose."""
    state = (
        "picks no hex until its focus is settled" if outlook.focus.winners else "has no focus, so it stays"
    )
    stays = Explanation(f"{outlook.monster.label} {state}.", rules.FOCUS)
    return _explain_focus(outlook), _on_hexes(lambda _: stays)


def _why_no_attack(hunt: Hunt, at: int) -> Explanation | None:
    """F7, for a hex where it may end a move."""
    aim, board = hunt.aim, hunt.outlook.board
    focus, name = hunt.outlook.name(hunt.focus), hunt.hex_name(at)
    if at not in aim.zone(hunt.focus):
        far = proximity_on(board).between(at, hunt.focus)
        gap = f"Walls part {focus} from {name}" if far is None else f"{focus} is {hexes(far)} from {name}"
        if aim.area:
            return Explanation(
                f"{gap}, and no way of laying the area from there reaches {focus}.", rules.TARGETS
            )
        return Explanation(
            f"{gap}, and the range of {hunt.outlook.monster.label} is {aim.range}.", rules.PROXIMITY
        )
    if aim.sees(hunt.focus, at):
        return None
    line = sightline(board, at, hunt.focus)
    text = f"{name} has no sight of {focus}: no line between their corners clears {line.blocked_by}."
    return Explanation(text, rules.SIGHT, line.marks)


def _why_lost(hunt: Hunt, duel: Pick[Shot]) -> Explanation:
    loss = briefly(duel).runners_up[0]
    loser, test = loss.candidate, loss.criterion
    if test.name == "best ranks":
        text = _why_outranked(hunt, duel.winner, loser)
    elif len(loser.wanted) > 1 and test.says:
        rival = f"the best of all, from {hunt.hex_name(duel.winner.at)},"
        text = capitalised(f"{hunt.label(loser)} {test.says(loss.measure)}; {rival} {test.says(loss.best)}.")
    else:
        text = duel.explain(loss)
    if test.name == "in reach":
        far, monster = move_points(hunt.mover.efforts[loser.at].cost), hunt.outlook.monster.label
        text += f" {hunt.hex_name(loser.at)} is {far} away, and {monster} has {hunt.mover.move}."
    return Explanation(text, test.rule, standing="lost")


def _why_outranked(hunt: Hunt, winner: Shot, loser: Shot) -> str:
    """F11's last point, told by the best target that each group has and the other cannot match."""
    outlook, rank = hunt.outlook, hunt.outlook.ranks.__getitem__

    def unmatched(own: Places, other: Places) -> int:
        best = min(Counter(map(rank, own)) - Counter(map(rank, other)))
        return min(at for at in own - other if rank(at) == best)

    won, lost = (hunt.best_ranked(shot)[0].example for shot in (winner, loser))
    pair = pick_best([unmatched(won, lost), unmatched(lost, won)], outlook.ranking, outlook.name)
    (loss,) = pair.runners_up
    why = pair.explain(replace(loss, level_on=()))
    swap = f"{outlook.name(pair.winner)} ranks above {outlook.name(loss.candidate)}"
    return f"{capitalised(hunt.label(loser))} hits as many for the same cost, but {swap}: {why}"


def _against_the_best(hunt: Hunt, shot: Shot) -> Explanation | None:
    """F11, then F12. None if the shot is as good as any."""
    best = hunt.hexes.winner
    if (duel := pick_best([best, shot], hunt.first_points, hunt.label)).runners_up:
        return _why_lost(hunt, duel)
    if not hunt.ways(shot):
        return _why_lost(hunt, pick_best([hunt.group.winner, shot], hunt.group_points, hunt.label))
    duel = pick_best([best, shot], hunt.hex_points, hunt.label)
    return _why_lost(hunt, duel) if duel.runners_up else None


def as_attack_hex(hunt: Hunt, at: int) -> Explanation:
    shot = hunt.shot(at)
    return (
        first_failure(at, hunt.mover.filters)
        or _why_no_attack(hunt, at)
        or _against_the_best(hunt, shot)
        or standing_in(hunt.hexes, [shot])
    )


def _as_target(hunt: Hunt, character: int, hit: Places | None) -> Explanation:
    outlook = hunt.outlook
    name, focus = outlook.name(character), outlook.name(hunt.focus)
    if character == hunt.focus:
        return Explanation(
            f"{name} is the focus, whom every attack must include.", rules.GROUP, standing="picked"
        )
    if hunt.aim.is_single:
        return _chosen_by_players(_as_focus(outlook, character), is_chosen=False)
    if character in (certain(hunt.groups) if hit is None else hit):
        return Explanation(f"{name} is one of the targets.", rules.GROUP, standing="picked")
    shots = (hunt.shot(at, character) for at in outlook.attack_hexes(hunt.focus, hunt.mover.tiers))
    if not (able := [shot for shot in shots if hunt.size(shot)]):
        text = f"{outlook.monster.label} can get to no hex that hits both {name} and its focus, {focus}."
        return Explanation(text, rules.TARGETS)
    level = pick_best(able, hunt.first_points, hunt.label).winners
    in_best_group = [shot for shot in level if hunt.ways(shot)]
    best = pick_best(
        in_best_group or level, hunt.hex_points if in_best_group else hunt.group_points, hunt.label
    )
    tie = Explanation(
        f"An attack with {name} in it is as good as any: no test parts them.", rules.TIES, standing="tied"
    )
    return _against_the_best(hunt, best.winner) or (tie if hit is None else _chosen_by_players(tie, False))


def _as_stop(hunt: Hunt, at: int, chosen: int | None) -> Explanation:
    """F13."""
    mover, name = hunt.mover, hunt.hex_name
    if barred := first_failure(at, mover.filters):
        return barred
    if at not in mover.reach:
        far = effort_words(mover.efforts[at])
        text = f"By its best route {name(at)} is {far}; {mover.figure.label} has {mover.move}."
        return Explanation(text, rules.ROUTES, (marks.path(mover.route(at), mover.figure, "alternative"),))
    if at in hunt.stops:
        if others := [name(stop) for stop in hunt.stops if stop != at]:
            return Explanation(
                f"{name(at)} is as good as {listing(others, most=4)}: no test parts them.", standing="tied"
            )
        return standing_in(hunt.approach(hunt.stops[at]), [at])
    best = min(hunt.stops) if chosen is None else chosen
    goal = hunt.stops[best]
    if at not in (onward := mover.onward(goal)):
        return Explanation(f"No route leads on from {name(at)} to {name(goal)}.", rules.APPROACH)
    return _standing(pick_best([best, at], hunt.approach_points(goal, onward.__getitem__), name), at)


def _explain_targets(hunt: Hunt, hit: Places | None) -> Explainer:
    def weigh(character: int) -> Explanation:
        def could_be_hit(other: Hunt) -> bool:
            return any(character in group.sure | group.maybe for group in other.groups)

        if hunt.aim.is_single:
            defaults = house.deciding(hunt.outlook, lambda other: character in other.focus.winners)
        else:
            defaults = house.deciding_hunt(hunt, could_be_hit)
        return house.credited(_as_target(hunt, character, hit), defaults)

    return _on_figures(hunt.outlook, weigh)


def _credit_attack_hex(hunt: Hunt, at: int, explanation: Explanation) -> Explanation:
    def is_attack_hex(outlook: Outlook) -> bool:
        return at in outlook.mover.efforts and outlook.aim.can_hit(at, hunt.focus)

    if explanation.standing == "barred":
        return house.credited(explanation, house.deciding(hunt.outlook, is_attack_hex))
    return house.credited(explanation, house.deciding_hunt(hunt, lambda other: at in other.goals))


def _credit_stop(hunt: Hunt, at: int, explanation: Explanation) -> Explanation:
    if explanation.standing == "barred":
        return house.credited(
            explanation, house.deciding(hunt.outlook, lambda other: at in other.mover.reach)
        )
    return house.credited(explanation, house.deciding_hunt(hunt, lambda other: at in other.stops))


def _explain_attack_hexes(hunt: Hunt) -> Explainer:
    return _on_hexes(lambda at: _credit_attack_hex(hunt, at, as_attack_hex(hunt, at)))


def explainers_of_focus(hunt: Hunt) -> tuple[Explainer, ...]:
    return _explain_focus(hunt.outlook), _explain_attack_hexes(hunt)


def explainers_of_goal(hunt: Hunt) -> tuple[Explainer, ...]:
    """While the hex to attack from is being picked."""
    return _explain_targets(hunt, None), _explain_attack_hexes(hunt)


def explainers_of_move(hunt: Hunt, to: int | None = None, hit: Places | None = None) -> tuple[Explainer, ...]:
    """`to` and `hit` are where it ends and whom it attacks, once they are settled."""

    def weigh(at: int) -> Explanation:
        explanation = as_attack_hex(hunt, at) if hunt.is_in_reach else _as_stop(hunt, at, to)
        explanation = explanation if to is None else _chosen_by_players(explanation, at == to)
        return (_credit_attack_hex if hunt.is_in_reach else _credit_stop)(hunt, at, explanation)

    return _explain_targets(hunt, hit), _on_hexes(weigh)


def fall_words(hunt: Hunt, to: int, at: int) -> str:
    monster, harm = hunt.outlook.monster.label, terrain_on(hunt.outlook.board, at)
    return f"{monster} was making for {hunt.hex_name(to)}, but {harm} takes the last of its health."


def explainers_of_fall(hunt: Hunt, to: int, at: int) -> tuple[Explainer, ...]:
    """For a move that ends early, on the hex where it falls."""
    words = fall_words(hunt, to, at)
    ends = {at: Explanation(words, rules.TURN, standing="picked"), to: Explanation(words, rules.TURN)}
    return _on_hexes(ends.get), *explainers_of_move(hunt, to)


def explainers_of_crossing(hunt: Hunt, to: int, tied: list[int]) -> tuple[Explainer, ...]:
    """While the players choose which harmful hex it crosses next."""
    route = f"a best route to {hunt.hex_name(to)}, which is {effort_words(hunt.mover.efforts[to])}"

    def weigh(at: int) -> Explanation:
        if at in tied:
            return Explanation(f"{hunt.hex_name(at)} lies on {route}.", rules.TIES, standing="tied")
        return Explanation(f"{hunt.hex_name(at)} is not the next harmful hex on {route}.", rules.ROUTES)

    return _on_hexes(weigh), *explainers_of_move(hunt, to)
