"""A row as a sentence, for the Trait panel."""

import re
from collections.abc import Sequence
from dataclasses import replace

from webapp.gamefiles.acts import distance_in_words
from webapp.gamefiles.model import GameFile, Row
from webapp.gamefiles.phrases import SELF, TARGET, naming
from webapp.gamefiles.stats import stat_word, tag_words
from webapp.gamefiles.targets import GameSelector
from webapp.gamefiles.verbs import VERBS
from webapp.words import capitalised, hexes, listing, name_from_id

_WAYS = {
    "walk": "going round other units",
    "detour": "keeping clear of other foes",
    "terrain": "measuring over the terrain alone",
    "distance": "as the crow flies",
}


def label_of(file: GameFile, row: Row, selector: GameSelector, condition: str, avoided: Sequence[str]) -> str:
    leads = [f"if {condition}"] if condition else []
    if row.roll:
        least, most = row.roll
        die = (row.die or next(iter(file.dice), "")).replace("_", " ") if len(file.dice) > 1 else ""
        leads.append(f"on {f'{die} ' if die else ''}{least}{f'–{most}' if most > least else ''}")
    notes = [", then ".join(it.words for it in selector.prefer), _WAYS.get(row.by or "")]
    if row.on_hit:
        notes.append(f"with {row.on_hit.replace('-', ' ')} on a hit")
    if row.hits_all:
        notes.append("hitting every such target")
    if row.blast:
        notes.append(f"hitting all within {hexes(row.blast)} of it")
    if avoided:
        notes.append(f"avoiding {listing(avoided)}")
    aside = "; ".join(filter(None, notes))
    action = _changes(file, row) if row.do == "set" else _action(row, _target(file, row, selector))
    return capitalised(", ".join([*leads, f"{action} ({aside})" if aside else action]))


def _target(file: GameFile, row: Row, selector: GameSelector) -> str:
    is_by_nearness = row.do not in ("attack", "cast", "say", "kite") or file.turn.equal_targets == "nearest"
    words = selector.words
    if (skill := file.skills.get(row.skill or "")) and not row.on:
        words = "a foe" if skill.on == "foes" else "a friend or itself"
    if words == "a foe" and is_by_nearness and not (row.prefer or row.where):
        words = "the nearest foe"
    if row.range and row.do != "hold-range":
        words += f" {distance_in_words(row.range)}"
    described = listing([*map(_describing, selector.clauses)])
    return f"{words} {described.replace(' and that ', ' and ')}".strip()


def _describing(clause: str) -> str:
    """As it follows the target's words."""
    for start, word in ((f"{TARGET}’s ", "whose"), (f"{TARGET} ", "that")):
        if clause.startswith(start) and clause.count(TARGET) == 1:
            return f"{word} {naming(clause.removeprefix(start).replace(SELF + '’s', 'its own'))}"
    return f"if {naming(clause)}"


def _changes(file: GameFile, row: Row) -> str:
    def change(stat: str, formula: str) -> str:
        word = stat_word(stat)
        name = f"{'the' if stat in file.tracks else 'its'} {word}"
        if found := re.fullmatch(rf"{stat} *([+-]) *(\d+)", formula):
            return f"{'raise' if found[1] == '+' else 'lower'} {name} by {found[2]}"
        if formula in ("true", "false"):
            return f"note that it {tag_words(stat)[formula == 'false']}"
        return f"set {name} to {formula}" if formula.isdecimal() else f"work out {name} afresh"

    changes = [change(*it) for it in row.sets.items()]
    if trait := file.traits.get(row.becomes or ""):
        changes.append(f"act as {trait.name or name_from_id(row.becomes or '')} from now on")
    return listing(changes) or "change nothing"


def _action(row: Row, target: str) -> str:
    if row.says and "{target}" in row.says and (row.range or row.where):
        return f"pick {target}, and {_action(replace(row, range=None, where=()), 'the target')}"
    if row.range and row.do == "hold-range":
        return f"keep {target} at range {row.range}"
    return VERBS[row.do].words.format(
        target=target,
        skill=(row.skill or "its skill").replace("-", " "),
        marker=(row.marker or "").replace("-", " "),
        kind=name_from_id(row.kind or ""),
        says=(row.says or "").replace("{unit}", "it").replace("{target}", target).rstrip("."),
    )
