"""Loaded by the process that workers are forked from, so that a new worker is as quick as an old one."""

import gc
from typing import get_args, get_type_hints

from webapp.engine.definition.documents import adapter
from webapp.engine.history.tree import Node
from webapp.rulesets import load_ruleset, ruleset_names

gc.set_threshold(50_000)  # Nearly all of this stays.
adapter(Node)
for ruleset in map(load_ruleset, ruleset_names()):
    adapter(ruleset.position_type)
    adapter(ruleset.landscape_type)
    for key in ("units", "turn"):
        adapter(get_args(get_type_hints(ruleset.position_type)[key])[0])
