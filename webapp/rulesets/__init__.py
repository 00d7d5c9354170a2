"""Each folder or module here is a ruleset, named as scenarios name it, that exports `RULESET`."""

import pkgutil
from importlib import import_module

from webapp.engine.definition.ruleset import AnyRuleset


def ruleset_names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def load_ruleset(name: str) -> AnyRuleset:
    ruleset: AnyRuleset = import_module(f"{__name__}.{name}").RULESET
    return ruleset
