"""From Secretariat's monsters and decks to a Focus scenario's `monsters` and `decks`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from webapp.engine.model.fields import LONGEST_NAME, Json
from webapp.formats.gloomhaven.action_tree import flattened
from webapp.formats.gloomhaven.action_words import hand_over, is_label, monster_name
from webapp.formats.gloomhaven.formulas import formula_in_words, work_out
from webapp.formats.gloomhaven.lines import CONDITIONS, HARMFUL_CONDITIONS, LineReader
from webapp.formats.gloomhaven.monster_files import Action, Deck, Monster, MonsterFiles, Stat
from webapp.words import printable

LEVELS = range(8)
_STAT_CARD = "its stat card"
_ADVANTAGE = "%game.custom.advantage%"
_IMMUNITIES = CONDITIONS | {"push": "push", "pull": "pull"}
_NUMBERED_TRAITS = {"shield": "defence", "retaliate": "retaliate", "target": "targets"} | {
    it: it for it in ("pierce", "push", "pull")
}
_MOST_STANDEES = 99
_PARTY_SIZES = range(2, 7)


@dataclass
class MonsterTypes:
    """Those that a scenario needs, gathered one by one."""

    files: MonsterFiles
    edition: str
    """Secretariat's, to look in first."""
    level: int
    characters: int
    types: dict[str, Json] = field(default_factory=dict)
    decks: dict[str, Json] = field(default_factory=dict)
    borrowed: dict[str, str] = field(default_factory=dict)
    """By the name of each type that only another edition has, that edition."""

    def add(self, names: Iterable[str]) -> None:
        """With all that they can summon."""
        waiting = list(names)
        for name in waiting:
            if name not in self.types:
                self.types[name] = kind = self._type(name)
                waiting += _summoned_by([kind, self.decks.get(kind.get("deck", ""))])

    def _letters(self, level: int) -> dict[str, int]:
        return {"C": max(2, self.characters), "L": level}

    def _type(self, name: str) -> Json:
        kind: Json = {"id": name, "name": monster_name(name)}
        if (monster := self.files.monster(name, self.edition)) is None:
            return kind
        if monster.edition != self.edition:
            self.borrowed[kind["name"]] = monster.edition
        kind |= {"flying": monster.flying, "boss": monster.boss}
        if standees := work_out(monster.count, self._letters(self.level)):
            kind["standees"] = min(_MOST_STANDEES, max(1, standees))
        kind["levels"] = [entry for level in LEVELS for entry in self._level(monster, level)]
        if deck := self.files.deck_of(monster, self.edition):
            kind["deck"] = self._deck(name, monster, deck)
        return kind

    def _level(self, monster: Monster, level: int) -> list[Json]:
        """With an entry for each size of party that changes its stats, as a boss's health does."""

        def ranks(size: int) -> Json:
            sized = replace(self, characters=size)
            return {
                rank: it
                for rank, stat in _stats(monster, level)
                if (it := sized._stats(monster, stat, level))
            }

        if not (usual := ranks(self.characters)):
            return []
        others = (
            {"level": level, "characters": size, **it}
            for size in _PARTY_SIZES
            if (it := ranks(size)) != usual
        )
        return [{"level": level, **usual}, *others]

    def _reader(self, source: str, stats: list[Stat], level: int) -> LineReader:
        letters = self._letters(level)
        is_open = any(work_out(it.attack or 0, letters) is None for it in stats)
        note = f"The attack on {_STAT_CARD} has a letter in it, which is not counted here." * is_open
        has_range = any(work_out(it.range or 0, letters) for it in stats)
        return LineReader(source, letters, note, lends_range=has_range)

    def _deck(self, name: str, monster: Monster, deck: Deck) -> str:
        """Types share it unless its cards read differently for them."""
        stats, cards = [stat for level in LEVELS for _, stat in _stats(monster, level)], dict[str, Json]()
        reader = self._reader("", stats, self.level)
        for index, card in enumerate(deck.abilities, 1):
            number = str(card.card_id or index)[:20]
            source = f"card {number}" if card.card_id else "the card"
            title = "" if is_label(card.name) else printable(card.name)[:LONGEST_NAME]
            key = number if number not in cards else f"{number}-{index}"
            cards[key] = {
                "id": key,
                "name": title,
                "initiative": card.initiative,
                "reshuffle": card.shuffle,
                "actions": replace(reader, source=source).lines(card.actions),
            }
        read = {"name": monster_name(deck.name), "cards": [*cards.values()]}
        ids = (deck.name, name, f"{len(self.decks)}-{name}"[:LONGEST_NAME])
        free = next(it for it in ids if self.decks.get(it, {"id": it, **read}) == {"id": it, **read})
        self.decks[free] = {"id": free, **read}
        return free

    def _stats(self, monster: Monster, stat: Stat, level: int) -> Json | None:
        """None if it has no health, so that the table is asked."""
        letters, stats, said = self._letters(level), dict[str, object](), list[str]()
        for key, given in (
            ("hp", stat.health),
            ("move", stat.movement),
            ("attack", stat.attack),
            ("range", stat.range),
        ):
            if (number := work_out(given if given and given != "-" else 0, letters)) is None:
                said.append(f"Its {key} is {formula_in_words(given)}: see {_STAT_CARD}.")
                number = 0 if key == "hp" else work_out(given, defaultdict(int, letters))
            stats[key] = max(0, number or 0)
        if not stats["hp"]:
            return None
        for action in flattened(stat.actions or ()):
            if (trait := _trait(action, letters)) is None:
                said.append(hand_over(action, _STAT_CARD))
            else:
                stats |= trait
        stats["conditions"] = [it for action in flattened(stat.actions or ()) if (it := _condition(action))]
        stats["immune"] = [_IMMUNITIES[it] for it in stat.immunities or () if it in _IMMUNITIES]
        said += [f"It is immune to {it}." for it in stat.immunities or () if it not in _IMMUNITIES]
        said += [hand_over(Action("custom", stat.note), _STAT_CARD)] if stat.note else []
        said += ["It cannot be killed."] * monster.immortal
        stats["specials"] = [
            self._reader(f"{_STAT_CARD}, under Special {number}", [stat], level).lines(actions)
            for number, actions in enumerate(stat.special or (), 1)
        ]
        return stats | {"text": printable(" ".join(dict.fromkeys(said)))}


def _stats(monster: Monster, level: int) -> Iterator[tuple[str, Stat]]:
    """By rank. A boss's are normal."""
    for stat in [Stat(level=level)] if monster.bb else monster.stats:
        whole = replace(monster.base_stat, **{key: it for key, it in vars(stat).items() if it is not None})
        if (whole.level or 0) == level:
            yield "elite" if whole.type == "elite" else "normal", whole


def _condition(action: Action) -> str | None:
    """One that it gives with every attack."""
    return (
        HARMFUL_CONDITIONS.get(action.value)
        if action.type == "condition" and not action.sub_actions
        else None
    )


def _trait(action: Action, letters: Mapping[str, int]) -> Json | None:
    """The stats that it stands for, or None if it cannot be played."""
    if _condition(action):
        return {}
    if (action.type, action.value, action.sub_actions) == ("custom", _ADVANTAGE, ()):
        return {"advantage": True}
    number, key = work_out(action.value, letters), _NUMBERED_TRAITS.get(action.type)
    if not (key and number and number > 0):
        return None
    match action.type, action.value_type, action.sub_actions:
        case _, "fixed", ():
            return {key: number}
        case "target", "add", ():
            return {key: 1 + number}
        case "retaliate", "fixed", (Action("range", value, "fixed"),) if (
            reach := work_out(value, letters) or 0
        ) > 0:
            return {key: number, "retaliate_range": reach}
    return None


def _summoned_by(value: object) -> Iterator[str]:
    """At any depth."""
    if isinstance(value, dict) and "summon" in value:
        yield value["summon"]
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _summoned_by(inner)
