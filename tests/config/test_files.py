import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.files import decode, write_whole

NAMES = ["José Muñoz", "D’Andre", "Café league", "Søren", "Björn Weiß", "João", "€5 – £4"]


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=30))
def test_what_bumpboard_saves_is_never_taken_for_another_encoding(name):
    saved = json.dumps({"format": 1, "name": name}, ensure_ascii=False)
    assert decode(saved.encode())[0] == saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("padding", [0, 200_000])
def test_one_accent_anywhere_in_a_file_is_read_exactly(encoding, padding):
    for name in NAMES:
        text = f'{"#" * padding}\npassword = "{name}"\n'
        assert decode(text.encode(encoding))[0] == text


@pytest.mark.unix
def test_a_replaced_file_keeps_its_rights_and_a_link_to_it_stays_one(tmp_path):
    path, link = tmp_path / "new" / "settings.toml", tmp_path / "link.toml"
    write_whole(path, b"old")
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    link.symlink_to(path)
    write_whole(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777, list(path.parent.iterdir())) == (b"new", 0o644, [path])
