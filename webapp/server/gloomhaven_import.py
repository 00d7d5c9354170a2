"""Opening a Virtual Gloomhaven Board scenario, with the monsters that came with it or were kept."""

from collections.abc import Iterator, Mapping, Sequence

from webapp.engine.model.errors import Refusal
from webapp.engine.model.fields import LARGEST_NUMBER, LONGEST_NAME, parse_count
from webapp.formats.gloomhaven import conversion
from webapp.formats.gloomhaven.board_file import BOARD_KEY, BoardFile, read_board_file
from webapp.formats.gloomhaven.conversion import MOST_CHARACTERS, Character, SetUp, usual_party
from webapp.formats.gloomhaven.monster_files import FileKey, MonsterFiles, is_monster_file, read_monster_files
from webapp.formats.gloomhaven.monster_types import LEVELS
from webapp.formats.scenario import Scenario
from webapp.formats.uploads import Upload
from webapp.rulesets import load_ruleset
from webapp.server.chosen_files import Chosen, Question, Unanswered
from webapp.words import printable

_GAMES = {"gh": "Gloomhaven", "fh": "Frosthaven", "jotl": "Jaws of the Lion"}
_SIZES = [str(size) for size in range(1, MOST_CHARACTERS + 1)]


def game_name(edition: str) -> str:
    return _GAMES.get(edition, edition)


def is_board_file(file: Upload) -> bool:
    return file.ending == ".json" and file.has_key(BOARD_KEY)


def is_gloomhaven_file(file: Upload) -> bool:
    return is_board_file(file) or is_monster_file(file)


def read_gloomhaven(chosen: Chosen) -> tuple[Scenario | None, Mapping[FileKey, str]]:
    """The scenario, if there is one among the files, and the monsters to keep."""
    boards = [file for file in chosen.files if is_board_file(file)]
    new = read_monster_files(file for file in chosen.files if file not in boards)
    if new.faults and not boards:  # With no scenario to say which are needed, all are.
        raise next(iter(new.faults.values()))
    scenario = _scenario(chosen.one_of(boards, "scenario"), new, chosen) if boards else None
    return scenario, new.texts


def _scenario(file: Upload, new: MonsterFiles, chosen: Chosen) -> Scenario:
    board = read_board_file(file.data, file.path)
    files = MonsterFiles({**chosen.kept_monsters.texts(), **new.texts}, new.faults)
    likeliest = conversion.likeliest_edition(board, new) or conversion.likeliest_edition(board, files)
    questions = [*_questions(files, likeliest)]
    if not chosen.has_answers(questions):
        raise _asking(board, files, likeliest, questions, file)
    answers = chosen.answers
    monsters = answers["monsters"] if len(files.editions) > 1 else likeliest
    set_up = SetUp(_party(answers), int(answers["level"]), monsters, answers["edition"])
    return conversion.scenario_from(board, files, set_up, file.path).scenario


def _asking(
    board: BoardFile, files: MonsterFiles, edition: str, questions: Sequence[Question], file: Upload
) -> Unanswered:
    """A trial finds what the files lack, and any fault before the party has been typed in."""
    trial = SetUp(usual_party(2), 1, edition, conversion.usual_rules(edition))
    notes = conversion.scenario_from(board, files, trial, file.path).notes
    passed_over = [f"Passed over: {error.messages[0]}" for error in files.faults.values()][:3]
    more = "Add monsters: Secretariat’s files, or a zip of them" * bool(notes)
    return Unanswered(
        printable(board.title)[:LONGEST_NAME] or file.name, questions, notes + passed_over, more
    )


def _questions(files: MonsterFiles, edition: str) -> Iterator[Question]:
    variants = load_ruleset(conversion.RULESET).editing.variants
    yield Question("edition", "Rules", variants.names if variants else {}, conversion.usual_rules(edition))
    if len(files.editions) > 1:
        yield Question("monsters", "Monsters", {it: game_name(it) for it in files.editions}, edition)
    yield Question("characters", "Characters", {size: size for size in _SIZES}, "2", width=2)
    yield Question("level", "Level", {str(level): str(level) for level in LEVELS}, "1", width=1)
    for index, usual in enumerate(usual_party(MOST_CHARACTERS)):
        shown = "characters", _SIZES[index:]
        yield Question(f"name_{index + 1}", usual.name, {}, "", "text", shown, width=2)
        yield Question(f"health_{index + 1}", "Health", {}, str(usual.hp), "number", shown, width=1)


def _party(answers: Mapping[str, str]) -> list[Character]:
    party = []
    for number, usual in enumerate(usual_party(int(answers["characters"])), 1):
        name = " ".join(printable(answers.get(f"name_{number}", "")).split()) or usual.name
        try:
            hp = parse_count(answers.get(f"health_{number}", "").strip() or str(usual.hp))
        except ValueError:
            hp = 0
        if not hp or len(name) > LONGEST_NAME:
            limits = f"a health from 1 to {LARGEST_NUMBER}, and a name of at most {LONGEST_NAME} letters"
            raise Refusal(f"{usual.name} needs {limits}.")
        party.append(Character(name, hp))
    return party
