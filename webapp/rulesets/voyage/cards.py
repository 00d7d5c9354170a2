"""How cards and dice are drawn."""

from functools import partial

from webapp.engine.display.widgets import CardEffect, CardFace, CardNumber, DiceFaces, Face, PatternGrid
from webapp.hexes.patterns import upright_offsets
from webapp.rulesets.voyage.dice import die_face
from webapp.rulesets.voyage.model import NUMERALS, Enemy, EnemyCard, Progress, RolledDie, Sea
from webapp.words import hexes

_GROUP_COLOURS = {1: "#1f6258", 2: "#523c87", 3: "#7d2433", None: "#1f4468"}


def colour(card: EnemyCard) -> str:
    return _GROUP_COLOURS[card.act]


def picture(card: EnemyCard) -> str:
    return "galleon" if card.kind == "ship" else "tentacles"


def card_face(sea: Sea, enemy: Enemy) -> CardFace:
    card = sea.card_of(enemy)
    figures = [CardNumber("Health", str(card.health), "heart"), CardNumber("Dice", str(card.dice), "die")]
    face = partial(CardFace, title=card.name, colour=colour(card), picture=picture(card))
    if card.kind == "ship":
        cells = upright_offsets(card.pattern or ())
        destination = "none" if card.destination is None else sea.hex_name(card.destination)
        return face(
            figures=figures,
            head=CardNumber("Range", str(card.engagement)),
            grid=PatternGrid(f"Firing pattern of {hexes(len(cells))}", cells, "enemy-hull"),
            foot=CardNumber("Destination", destination, "flag"),
        )
    fired = progress.abilities if (progress := sea.progress_of(enemy)) else ()
    return face(
        figures=[*figures, CardNumber("Spoils", str(card.spoils or 0), "chest")],
        emblem=CardNumber("Act", NUMERALS[card.act or 1]),
        effects=[
            CardEffect([*map(die_face, ability.faces)], ability.effect, index in fired)
            for index, ability in enumerate(card.abilities)
        ],
    )


def _spent_on(die: RolledDie) -> str:
    """Half of a pair is half of what the pair bought."""
    wanted = {"turn": "move", "sail": "move", "shot": "damage"}.get(die.spent or "", die.face)
    return f"½ {die.spent}" if die.face != wanted else die.spent or ""


def dice_faces(card: EnemyCard, progress: Progress) -> DiceFaces:
    rolled = [die_face(die.face, _spent_on(die)) for die in progress.dice]
    return DiceFaces("Dice", [*rolled, *[Face("not rolled")] * (card.dice - len(rolled))])
