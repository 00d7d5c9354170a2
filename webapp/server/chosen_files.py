"""Files that were chosen together, and what the page must ask before they can be opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.engine.model.errors import Refusal
from webapp.formats.uploads import Upload
from webapp.server.kept_monsters import KeptMonsters
from webapp.words import listing


class Question(NamedTuple):
    name: str
    """Of the form's field that answers it."""
    label: str
    options: Mapping[str, str]
    """Labels by value. With none the answer is typed, and may be left out."""
    default: str = ""
    typed: Literal["text", "number"] = "text"
    shown_if: tuple[str, Sequence[str]] | None = None
    """Another question, and the answers to it that call for this one."""
    width: int = 3
    """In thirds of the form."""


class Unanswered(Refusal):
    """The page asks these, and sends the files again with the answers."""

    def __init__(
        self, title: str, questions: Sequence[Question], notes: Sequence[str] = (), more_files: str = ""
    ) -> None:
        """`more_files` labels a button that adds files to those chosen."""
        fields = (f"{it.name} as {listing(list(it.options), 'or')}" for it in questions if it.options)
        super().__init__(f"{title}. Choose one file, or give {'; and '.join(fields)}.")
        self.title, self.questions, self.notes, self.more_files = title, questions, notes, more_files


@dataclass(frozen=True)
class Chosen:
    files: Sequence[Upload]
    answers: Mapping[str, str]
    kept_monsters: KeptMonsters

    def has_answers(self, questions: Sequence[Question]) -> bool:
        return all(self.answers.get(it.name) in it.options for it in questions if it.options)

    def ask(self, title: str, *questions: Question) -> list[str]:
        """The answer to each. Raises `Unanswered` until the form has them all."""
        if not self.has_answers(questions):
            raise Unanswered(title, questions)
        return [self.answers[it.name] for it in questions]

    def one_of(self, files: Sequence[Upload], noun: str) -> Upload:
        by_path = {file.path: file for file in files}
        if len(by_path) == 1:
            return files[0]
        question = Question(noun.replace(" ", "_"), "Which one?", {path: path for path in sorted(by_path)})
        return by_path[self.ask(f"There is more than one {noun}", question)[0]]
