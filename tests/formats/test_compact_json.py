import pytest

from webapp.engine.history.tree import Cursor
from webapp.formats.archive import to_json
from webapp.formats.compact_json import compact_json
from webapp.formats.syntax import Signed


@pytest.mark.parametrize(
    "value",
    [
        "A1 → B2",
        "Zoë × 2",
        "狼🐺",
        "\\xe9\\é\\u2192",
        '"\n\u2028',
        {"é": [Signed(-1), None]},
        Cursor(1, 2, 3),
    ],
)
def test_it_writes_what_an_import_would(value):
    assert compact_json(value) == to_json(value)
