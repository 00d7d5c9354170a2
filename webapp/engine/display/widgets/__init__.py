"""The widgets that panels are made of."""

from webapp.engine.display.widgets.base import Widget
from webapp.engine.display.widgets.basic import Entry, EntryList, Heading, RuleList, RuleRow, Stats, Text
from webapp.engine.display.widgets.cards import CardEffect, CardFace, CardNumber, LaidCard, Mat
from webapp.engine.display.widgets.controls import Action, Actions, Drawer, Naming, NumberInput
from webapp.engine.display.widgets.faces import DiceFaces, Face
from webapp.engine.display.widgets.pattern import PatternGrid, Tap
from webapp.engine.display.widgets.rounds import DrawnCard, Gauge, Gauges, SecretNumber
from webapp.engine.display.widgets.tallies import Chart, Equation, Meter, Pile, Piles
from webapp.engine.display.widgets.track import Lane, Track
