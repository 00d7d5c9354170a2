"""Written steps as Markdown, for a forum post or a message."""

import re
from collections.abc import Iterable, Iterator, Sequence

from webapp.engine.decisions.steps import credit
from webapp.engine.model.fields import Json
from webapp.formats.transcript import reasoning


def _escaped(text: str) -> str:
    """Users' names and notes stay text."""
    inline = re.sub(r"([\\`*_\[\]<>#|&~!@])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", inline)


def markdown(title: str, steps: Iterable[Json], notes: Iterable[Sequence[str]]) -> str:
    """`notes` has a list for each step."""
    return "\n".join([f"# {_escaped(title)}", "", *_items(list(steps), notes), ""])


def _items(steps: Sequence[Json], notes: Iterable[Sequence[str]]) -> Iterator[str]:
    for number, (step, why, own) in enumerate(zip(steps, reasoning(steps), notes, strict=True), 1):
        source, indent = credit(step), " " * len(f"{number}. ")
        yield f"{number}. **{_escaped(step['text'])}**" + (f" *({_escaped(source)})*" if source else "")
        yield from (f"{indent}- {_escaped(line)}" for line in why)
        yield from (f"{indent}> {_escaped(note)}" for note in own)
