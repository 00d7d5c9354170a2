"""The controls for Skirmish's own corrections."""

from collections.abc import Iterator

from webapp.engine import checks
from webapp.engine.display.widgets import Action, Actions, Drawer, NumberInput, Text, Widget
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.mechanics import panels
from webapp.rulesets.skirmish.model import HOLDERS, ROWS, Adventure, Figure, Loot, Skirmish, worth
from webapp.rulesets.skirmish.rows import seated_in


def _amounts(holder: Figure | Loot, procedure: str, key: str) -> list[Widget]:
    return [
        NumberInput("Gold", holder.gold, 0, LARGEST_NUMBER, procedure, (key, "gold")),
        NumberInput("Cards", holder.cards, 0, LARGEST_NUMBER, procedure, (key, "cards")),
    ]


def adventure_controls(game: Skirmish, adventure: Adventure) -> Actions:
    labels = {holder: holder.title() for holder in HOLDERS}
    return panels.switch(labels, adventure.holder, "adventure", game.hex_name(adventure.at))


def loot_controls(game: Skirmish, pile: Loot) -> list[Widget]:
    at = game.hex_name(pile.at)
    return [
        *_amounts(pile, "loot", at),
        Actions([Action("Take it off the board", "remove-loot", [at])], "row"),
    ]


def hex_controls(game: Skirmish, at: int) -> list[Widget]:
    if game.loot_at(at) or checks.why_unstandable(game.board, at):
        return []
    return [Actions([Action("Put loot here", "loot", (game.hex_name(at), "gold", "1"))], "row")]


def luck_controls(game: Skirmish) -> list[Widget]:
    settings = game.skirmish
    drawn = settings.luck if settings.luck_round == game.round else None
    lucks = [Action(f"Luck {luck}", "luck", [str(luck)], pressed=luck == drawn) for luck in range(1, 7)]
    again = [Action("Draw the Luck again", "luck", ["0"])] if drawn and not game.turn else []
    return [Actions(row, "row") for row in (lucks[:3], lucks[3:], again) if row]


def unit_controls(game: Skirmish, unit: Figure) -> Drawer:
    widgets = _amounts(unit, "hold", unit.id) + panels.buttons(_unit_actions(game, unit))
    if adventure := game.adventure_at(unit.at):  # The unit covers it, so it cannot be tapped.
        widgets += [Text(f"Who has {game.adventure_label(adventure)}:"), adventure_controls(game, adventure)]
    if unit.side == "enemy":
        widgets += [*([] if unit.owner else _seat_controls(game, unit)), *luck_controls(game)]
    return Drawer(widgets)


def _unit_actions(game: Skirmish, unit: Figure) -> Iterator[Action]:
    if worth(unit):
        yield Action("Drop its loot", "drop-loot", [unit.id])
    if game.loot_at(unit.at):
        if unit.side == "enemy":
            yield Action("Take the loot", "take-loot", [unit.id])
        yield Action("Take the loot off the board", "remove-loot", [game.hex_name(unit.at)])
    if unit.special:
        word = "unused" if unit.special.used else "used"
        yield Action("Ability used", "ability", (unit.id, word), pressed=unit.special.used)
    if unit.minions and unit.side == "enemy":
        yield Action(f"Bring out {unit.minions[0].label}", "bring-out", [unit.id])
    if owner := game.by_id.get(unit.owner or ""):
        yield Action(f"Put it back with {owner.label}", "put-back", [unit.id])


def _seat_controls(game: Skirmish, foe: Figure) -> Iterator[Widget]:
    yield panels.switch({row: f"{row.title()} row" for row in ROWS}, foe.row, "row", foe.id)
    if len(seated := seated_in(game, foe.row)) > 1:
        yield NumberInput("Place in its row", seated.index(foe) + 1, 1, len(seated), "seat", [foe.id])
