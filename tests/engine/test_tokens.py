import math
import tomllib
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest

from tests.rulesets.squads.battles import battle, hero, orc
from webapp.engine.display import game_icons
from webapp.engine.display.art import GLYPHS
from webapp.engine.display.pieces import Marker
from webapp.engine.display.stances import shared_stances
from webapp.engine.display.styling import COLOURS
from webapp.engine.model.conditions import USUAL_CONDITIONS
from webapp.engine.model.kinds import units_in
from webapp.engine.model.terrain import TerrainGlyph
from webapp.formats.model_files import BadFile
from webapp.scenarios import samples


def tokens(*units, **keys):
    scenario = battle(*units, **keys)
    return scenario.ruleset.tokens(scenario.position)


def named(name, at, make=orc, **more):
    return make(at) | {"id": at, "name": name, **more}


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("Bandit Archer 3", "archer"),
        ("BANDIT", "bandit"),
        ("Living Bones", "bones"),
        ("Frost Demon", "frost"),
        ("Prime Demon", "demon"),
        ("Captain of the Guard", "captain"),
        ("Pack of Wolves", "wolf"),
        ("giant-rats", "rat"),
        ("Pikemen", "spearman"),
        ("Wolf the Younger", "wolf"),
        ("Voidwarden 2", "warden"),
        ("Brat", ""),
        ("狼", ""),
    ],
)
def test_a_name_suggests_a_picture(name, picture):
    assert game_icons.picture_for(name) == picture


def test_no_word_suggests_two_things_and_every_drawing_is_used():
    folder = Path(game_icons.__file__).parent
    chosen = tomllib.loads((folder / "chosen.toml").read_text())
    for table in chosen.values():
        words = [word for name, it in table.items() for word in (name, *it.get("words", ()))]
        assert len(words) == len(set(words))
    icons = {it["icon"] for table in chosen.values() for it in table.values()}
    assert len(icons) == (folder / "paths.json").read_text().count(":")


def test_every_choice_of_terrain_glyph_and_every_usual_condition_has_a_drawing():
    assert set(get_args(TerrainGlyph)) - set(GLYPHS) == {""}
    assert [game_icons.condition_glyph(name) for name in USUAL_CONDITIONS] == list(USUAL_CONDITIONS)


@pytest.mark.parametrize("name", samples())
def test_every_token_of_a_sample_has_a_picture_and_no_two_kinds_look_alike(name):
    ruleset, position = samples()[name].ruleset, samples()[name].position
    looks = {it.kind: (it.picture, it.colour) for it in ruleset.tokens(position)}
    assert all(picture for picture, _ in looks.values())
    assert len(set(looks.values())) == len(looks) > 0
    assert set(position.token_styles) <= {it.kind or it.id for it in units_in(position)} | {
        it.id for it in ruleset.editing.more_kinds(position)
    }


def test_namesakes_share_a_look_and_differ_in_number():
    one, other, third = tokens(named("Zug", "A1"), named("Zug", "B1"), named("Zug 12", "C1"))
    assert [(it.initials, it.number) for it in (one, other, third)] == [
        ("Zu", "1"),
        ("Zu", "2"),
        ("Zu", "12"),
    ]
    assert one.colour == other.colour == third.colour


def test_each_of_a_party_has_its_own_colour_and_keeps_it_when_another_falls():
    scenario = battle(*(named(f"Hero {letter}", f"{letter}1", hero) for letter in "ABCDEFG"))
    position = scenario.position
    colours = [it.colour for it in scenario.ruleset.tokens(position)]
    assert sorted(colours) == sorted(COLOURS["player"])
    assert [it.colour for it in scenario.ruleset.tokens(position.without_unit(position.units[0]))] == colours[
        1:
    ]


def test_a_style_outranks_the_suggestion():
    styles = {"wolf": {"picture": "bear", "colour": "tan"}, "bat": {"picture": "letters"}}
    wolf, bat = tokens(named("Wolf", "A1"), named("Bat", "B1"), token_styles=styles)
    assert (wolf.picture, wolf.colour, bat.picture, bat.initials) == ("bear", "tan", "", "Ba")


def test_an_unknown_picture_is_a_fault_that_names_the_likely_one():
    with pytest.raises(BadFile) as error:
        tokens(hero("A1"), token_styles={"hero": {"picture": "Dragon"}})
    (fault,) = error.value.faults
    assert (fault.path, '"drake"' in fault.cause) == (("token_styles", "hero", "picture"), True)


def test_conditions_are_icons_or_letters_and_the_last_counts_the_rest():
    names = ["stunned", "Poison", "soggy", "wounded", "baned"]
    (token,) = tokens(hero("A1") | {"conditions": [{"name": it} for it in names]})
    assert [it["glyph"] or it["text"] for it in token.icons] == ["stunned", "poisoned", "S", "+2"]


@pytest.mark.parametrize("many_tokens", range(7))
@pytest.mark.parametrize("many_markers", [1, 2])
def test_pieces_that_share_a_hex_do_not_overlap_or_leave_it(many_tokens, many_markers):
    (token,) = tokens(hero("A1"))
    crowd = [type(token)(**vars(token) | {"id": str(index)}) for index in range(many_tokens)]
    markers = [Marker(f"m{index}", "", "A1", "disc", "neutral") for index in range(many_markers)]
    stances = shared_stances(crowd, markers)
    discs = [((x, y), scale * (17 if "m" in key else 30)) for key, (x, y, scale) in stances.items()]
    assert len(discs) == (many if (many := many_tokens + many_markers) > 1 else 0)
    assert all(math.dist(one, other) >= a + b for (one, a), (other, b) in combinations(discs, 2))
    assert all(math.hypot(*middle) + radius <= 40 for middle, radius in discs)
