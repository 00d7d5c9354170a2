import os
import sqlite3
import stat
from contextlib import closing

import pytest

from webapp.engine.model.errors import Refusal
from webapp.server.store import FILE_NAME, SCHEMA_VERSION, Store


def test_a_second_server_on_one_folder_is_refused(site):
    with pytest.raises(Refusal, match="Another Hexplain is using"):
        Store(site.folder)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_other_users_of_the_computer_cannot_read_the_keys(tmp_path):
    Store(folder := tmp_path / "new").close()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_newer_store_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(Refusal, match="newer Hexplain"):
        Store(tmp_path)


def test_a_damaged_store_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database " * 20)
    with pytest.raises(Refusal, match=f"{FILE_NAME} cannot be opened"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "not a database " * 20
