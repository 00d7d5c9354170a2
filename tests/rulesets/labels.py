"""Which rules a step cites."""

from webapp.engine.decisions.rules import Rule


def rule_ids(module, is_printed):
    return {
        rule.id for rule in vars(module).values() if isinstance(rule, Rule) and rule.is_printed == is_printed
    }


def house_rules(step):
    """A step is labelled printed just when it cites none."""
    cited = {rule["id"] for rule in step["rules"] if not rule["printed"]}
    assert step["source"] == ("house" if cited else "printed")
    return cited
