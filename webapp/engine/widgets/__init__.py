"""The widgets that panels are made of."""


class Widget:
    """A frozen dataclass whose `kind` field names its painter in static/panels/widgets/."""
