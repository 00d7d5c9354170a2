"""The engine's API for game authors. docs/adding-a-game.md shows it in use.

Two catalogues go with it: `model.fields` for the values in a file, and `display.widgets` for panels.
"""

from webapp.engine.corrections import health, placing
from webapp.engine.corrections import units as unit_corrections
from webapp.engine.corrections.panels import condition_controls
from webapp.engine.decisions.flows import amended, citing, only
from webapp.engine.decisions.picks import MOST_RUNNERS_UP, Criterion, Pick, pick_best
from webapp.engine.decisions.questions import (
    Asking,
    Option,
    Question,
    Rationale,
    Topic,
    chance,
    choose,
    report,
)
from webapp.engine.decisions.rows import Fit, Reading, Unfit, read_rows
from webapp.engine.decisions.rules import Rule, Rulebook
from webapp.engine.decisions.steps import Aside, Flow, Step
from webapp.engine.decisions.why_not import Explainer, Explanation, Query
from webapp.engine.definition.documents import adapter, write_position
from webapp.engine.definition.editing import Editing, Section, Variants, Wording, usual_kinds
from webapp.engine.definition.geometry import Geometry, Sightline, centre_to_centre, over_terrain
from webapp.engine.definition.ruleset import (
    AMOUNT,
    HEX,
    UNIT,
    ActingGroup,
    Activation,
    Parameter,
    Participant,
    Procedure,
    Result,
    Ruleset,
    UnitHooks,
    last_side_standing,
    one_of,
)
from webapp.engine.display import art, marks
from webapp.engine.display.marks import Mark
from webapp.engine.display.pieces import Marker, Token
from webapp.engine.display.views import Details, Display, EntryGroup, Panel
from webapp.engine.model import checks, conditions, kinds, terrain
from webapp.engine.model.conditions import EFFECT_WORDS, ConditionField, Effect
from webapp.engine.model.copying import altered
from webapp.engine.model.errors import Fault, KeyPath, Refusal, look_up, suggest
from webapp.engine.model.fields import Answer, Json, Model
from webapp.engine.model.ids import IdMaker
from webapp.engine.model.position import (
    HELD,
    MOST_UNITS,
    AnyPosition,
    Named,
    P,
    Position,
    Turn,
    Unit,
    number_namesakes,
    numbered_name,
)
