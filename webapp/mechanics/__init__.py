"""The vocabulary that games are built from. docs/adding-a-game.md shows it in use."""

from webapp.mechanics import actions, by_hand, criteria, filters, panels, turn_orders
from webapp.mechanics.activation import Pass, PriorityTurn
from webapp.mechanics.actor import Actor
from webapp.mechanics.data_files import editing_from, glyphs_of, rules_of, usual_rules
from webapp.mechanics.dice import D6, Die
from webapp.mechanics.draw_piles import DrawPile
from webapp.mechanics.filters import Filter, first_failure, passing
from webapp.mechanics.priorities import CONDITIONS, Priority, PriorityList, When
from webapp.mechanics.selection import Selection, about, as_picked, first_answer, select_hex, select_piece
from webapp.mechanics.selectors import PREFERENCES, SELECTORS, Preference, Selector
from webapp.mechanics.simple_game import simple_game
from webapp.mechanics.targets import Place, Target
from webapp.mechanics.verbs import VERBS, Verb
