import pytest

from webapp.engine.history.tree import Cursor, root_node
from webapp.formats.archive import to_json
from webapp.formats.compact_json import compact_json
from webapp.formats.syntax import Signed
from webapp.scenarios import samples


@pytest.mark.parametrize(
    "value",
    [
        "A1 → B2",
        "Zoë × 2",
        "狼",
        "\\狼",
        "🐺",
        "\\xe9\\é\\u2192",
        '"\n\u2028',
        {"é": [Signed(-1), None]},
        Cursor(1, 2, 3),
    ],
)
def test_it_writes_what_an_import_would(value):
    assert compact_json(value) == to_json(value)


@pytest.mark.parametrize("name", samples())
def test_it_writes_a_whole_position_as_an_import_would(name):
    assert compact_json(node := root_node(samples()[name].position)) == to_json(node)
