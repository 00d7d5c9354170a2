from webapp.engine.model.ids import IdMaker


def test_an_accent_gives_the_same_id_however_it_is_stored():
    assert [IdMaker().make(name) for name in ("Sa\u00eb", "Sae\u0308")] == ["sa\u00eb"] * 2
