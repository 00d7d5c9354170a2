"""The reference in docs/game-files.md, from the model's docstrings and the registries of words."""

import json
from dataclasses import MISSING, fields

from webapp.engine import adapter
from webapp.engine.model.fields import LARGEST_NUMBER
from webapp.gamefiles import actor, compiling, definitions, formulas, model, procedures, targets
from webapp.gamefiles.functions import FUNCTIONS
from webapp.gamefiles.measures import MEASURES
from webapp.gamefiles.names import USUAL_CONDITIONS
from webapp.gamefiles.properties import usual_properties
from webapp.gamefiles.rulebook import USUAL_RULES
from webapp.gamefiles.verbs import VERBS

HEADING = "## Reference\n"
SCHEMA = adapter(model.GameFile).json_schema()
PARTS = {
    model.GameFile: "The top of the file",
    model.TerrainType: "`[terrain.X]`",
    model.Movement: "`[movement]`",
    model.Sight: "`[sight]`",
    model.Combat: "`[combat]`",
    model.TurnRules: "`[turn]`",
    model.After: "`[after]`",
    model.Victory: "`[victory]`",
    model.Trait: "`[traits.NAME]`",
    model.Row: "A row",
    model.Condition: "`[conditions.NAME]`",
    model.Preference: "`[preferences.NAME]`",
    model.Targets: "`[targets.NAME]`",
    model.Skill: "`[skills.NAME]`",
    model.RuleText: "`[rules.NAME]`",
}


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def section(title, lead, heads, rows):
    lines = [heads, ["---"] * len(heads), *rows]
    table = "".join(f"| {' | '.join(' '.join(cell.split()) for cell in line)} |\n" for line in lines)
    return f"### {title}\n\n{' '.join(lead.split())}\n\n{table}".replace("\n\n\n\n", "\n\n")


def choices(schema):
    inner = [*schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return [*filter(None, schema.get("enum", ())), *(word for it in inner for word in choices(it))]


def key_rows(part, schema):
    for key, (name, about) in zip(fields(part), schema["properties"].items(), strict=True):
        if "description" not in about and "$defs" in str(about):
            continue  # It is a table with a section of its own.
        default = "needed" if name in schema.get("required", ()) else ""
        if isinstance(key.default, str | int) and key.default not in ("", MISSING):
            default = f"`{json.dumps(key.default)}`"
        words = f" One of {code(found)}." if (found := choices(about)) else ""
        yield (
            f"`{name}`",
            default,
            about["description"] + words.replace("One", "Any" if "items" in about else "One"),
        )


def key_sections():
    assert {part.__name__ for part in PARTS} >= {
        name for name, it in SCHEMA["$defs"].items() if "properties" in it
    }
    for part, title in PARTS.items():
        schema = SCHEMA if part is model.GameFile else SCHEMA["$defs"][part.__name__]
        lead = "" if part is model.GameFile else part.__doc__
        yield section(title, lead, ["Key", "Default", "Means"], key_rows(part, schema))


def word_sections():
    yield section(
        "Verbs",
        "For a row's `do`. Any row may also have `if`, `roll`, `die`, `words`, `rule`, `text` and `source`.",
        ["Verb", "Does", "Uses its", "Usual `on`", "Takes"],
        [
            (f"`{word}`", it.meaning, it.spends, f"`{it.on}`" if "on" in it.takes else "", code(it.takes))
            for word, it in VERBS.items()
        ],
    )
    yield section(
        "Target words",
        "For `on`, `among`, `avoid` and `sees-`, and as lists in a formula. `attack` and `kite` need foes.",
        ["Word", "Gives", "Means"],
        [
            (f"`{word}`", it.gives, targets.TARGET_MEANINGS[word])
            for word, it in targets.usual_targets(model.GameFile(game=1, title="Any", traits={})).items()
        ],
    )
    yield section(
        "Preferences",
        "For `prefer` and `order`, beside `least` or `most` and a formula. `most distance` is the farthest.",
        ["Word", "Puts first"],
        [(f"`{word}`", targets.PREFERENCE_MEANINGS[word]) for word in targets.USUAL_PREFERENCES],
    )
    yield section(
        "Conditions",
        "For `if`, `where` and `wakes`. A game's own takes the place of one with its name.",
        ["Word", "Is"],
        [(f"`{word}`", f"`{it.test}`") for word, it in USUAL_CONDITIONS.items()],
    )
    yield section(
        "Measures",
        "For a row's `by`, and for `cost` and `flood`.",
        ["Word", "Measures"],
        [(f"`{word}`", it) for word, it in MEASURES.items()],
    )


def formula_sections():
    yield section(
        "Functions",
        "A value with ? may be left out.",
        ["Function", "Gives"],
        [(f"`{name}({it.parameters})`", it.meaning) for name, it in FUNCTIONS.items()],
    )
    properties = usual_properties(model.GameFile(game=1, title="Any", traits={}))
    yield section(
        "Properties",
        "The game's own stats are read in the same way. Of a unit or base that is not there, a number is 0.",
        ["Name", "Of", "Is"],
        [(f"`{it.name}`", it.of.words, it.meaning) for it in properties],
    )


def other_sections():
    yield section(
        "The usual rules",
        "Steps cite these as house defaults, worded to suit the game's settings. "
        "`[rules.NAME]` replaces a text, and never changes what is played.",
        ["Name", "Title", "Text"],
        [(f"`{it.id}`", it.title, it.text) for it in USUAL_RULES.values()],
    )
    yield section(
        "Procedures",
        "Besides [those of every ruleset](command-line.md). The page has a control for each.",
        ["Procedure", "Does"],
        [
            (
                f"`{':'.join([name, *(word for word, _ in it.parameters)])}`".replace("|", "/"),
                procedures.MEANINGS[name],
            )
            for name, it in procedures.PROCEDURES.items()
        ],
    )
    limits = {
        "Entries in a table or list": model.MOST_ENTRIES,
        "Bytes in a game, written as compact JSON": compiling.LARGEST_GAME,
        "A stat, either side of 0": LARGEST_NUMBER,
        "Characters in a formula": model.LONGEST_FORMULA,
        "Depth of a formula": formulas.DEEPEST,
        "Names that are each defined by the next": definitions.LONGEST_CHAIN,
        "A number written in a formula": formulas.LARGEST_CONSTANT,
        "Bits in a number that is worked out, and the highest power": formulas.MOST_BITS,
        "Steps of formulas in one reading of a unit's rows": actor.MOST_WORK,
    }
    lead = "Past either of the last two, the turn is refused. Past any other, the file has a fault."
    yield section("Limits", lead, ["Of", "At most"], [(what, f"{most:,}") for what, most in limits.items()])


def with_reference(page):
    sections = [*key_sections(), *word_sections(), *formula_sections(), *other_sections()]
    return page[: page.index(HEADING)] + "\n".join([HEADING, *sections])
