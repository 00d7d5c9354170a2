"""What every widget is."""


class Widget:
    """A frozen dataclass whose `kind` field names its painter in static/panels/widgets/."""
