from pathlib import Path

import pytest

from config.errors import UserError
from controller.app.settings import Settings, SettingsFile

TEXT = '# Café league\n[mqtt]\nboard = "den"  # by the window\nusername = "René"\nallow_start = true\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_everything_is_optional_and_nothing_is_written(tmp_path, path):
    assert SettingsFile(data_dir=tmp_path).current == Settings()
    assert not path.exists()
    path.touch()
    assert SettingsFile(path).current == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_it_reads_however_it_was_saved(path, encoding, newline):
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    mqtt = SettingsFile(path).current.mqtt
    assert (mqtt.board, mqtt.username, mqtt.allow_start) == ("den", "René", True)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[mqtt]\nallow_strat = true", "unknown key mqtt.allow_strat. Did you mean allow_start?"),
        ("[MQTT]", "unknown key MQTT. Did you mean mqtt?"),
        ("allow_start = true", "unknown key allow_start. It belongs under [mqtt]."),
        ("[web]\nallow_start = true", "It belongs under [mqtt]."),
        ("[web]\nzebra = 1", "unknown key web.zebra. Remove it, or use one of: host, lan, port."),
        ('[[pedals]]\nsource = "gpio"\npni = 4', "unknown key pedals.0.pni. Did you mean pin?"),
        ("[[pedals]]\npin = 4", "pedals.0.source is missing."),
        ('[pedals]\nsource = "gpio"', "head each entry with [[pedals]]"),
        ('[[pedals]]\nsource = "usb"\ndevice = "FootSwitch"', "write the vendor and product id"),
        ('[mqtt]\nallow_start = "yes"', 'mqtt.allow_start = "yes": write true or false.'),
        ("[web]\nport = true", "web.port = true: write a whole number."),
        ("[web]\nport = 99999", "web.port = 99999: it should be less than or equal to 65535."),
        ('[table]\npedal = "stomp"', "'timed', 'hold' or 'toggle'"),
        ('[mqtt]\nboard = "a/#"', 'mqtt.board = "a/#": use up to 40 letters'),
        ('[mqtt]\nurl = "broker:1883"', "write mqtt://HOST:PORT"),
        ('[mqtt]\nurl = "mqtt://coach:sesame@broker:x"', "mqtt.url: write mqtt://HOST:PORT"),
        ("[mqtt]\nbroker_lan = true", "mqtt: broker_lan needs a username and a password"),
        ('[mqtt]\nurl = "mqtt://broker"\nca_file = "ca.pem"', "mqtts://"),
        ('[table.bumps]\nsnap_s = "long"', 'table.bumps.snap_s = "long": write a number.'),
        ("mqtt = 5", "mqtt = 5: write a section"),
        ("format = 2", "a newer Bumpboard wrote this file"),
        ("[mqtt]\npassword = sesame", "line 2 (password): not valid TOML"),
        ("[mqtt]\npassword: sesame", "line 2 (password): not valid TOML"),
        ("[mqtt]\nboard = “den”", "line 2 (board): the quotes are curly"),
        ('[camera]\nrig = "C:\\Users\\rig.json"', "line 2 (rig): a backslash needs single quotes"),
        ("[web]\nlan = true\nlan = false", "line 3 (lan): given twice"),
        ("x = " + "[" * 5000, "too deeply nested"),
        ("#" * 1_000_001, "larger than 1000 kB"),
        ("{\\rtf1\\ansi", "not plain text"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_gets_one_line_with_file_key_and_remedy(path, text, said):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UserError) as caught:
        SettingsFile(path, flags={"mqtt": {"url": None}})
    line = str(caught.value)
    assert line.startswith(str(path))
    assert said in line
    assert "\n" not in line
    assert "sesame" not in line


def test_a_named_file_must_exist(path):
    with pytest.raises(UserError, match="cannot be read"):
        SettingsFile(path)


def test_flags_win_and_answer_for_their_own_mistakes(path):
    path.write_text(TEXT, encoding="utf-8")
    mqtt = SettingsFile(path, flags={"mqtt": {"board": "porch", "username": None}}).current.mqtt
    assert (mqtt.board, mqtt.username) == ("porch", "René")
    with pytest.raises(UserError, match=r"^The command line: mqtt\.url"):
        SettingsFile(path, flags={"mqtt": {"url": "broker"}})


def test_a_path_counts_from_where_it_was_written(path):
    path.write_text('[camera]\nrig = "rig.json"')
    assert SettingsFile(path).current.camera.rig == path.with_name("rig.json")
    assert SettingsFile(path, flags={"camera": {"rig": Path("own.json")}}).current.camera.rig == Path.cwd() / "own.json"


def test_saving_keeps_comments_and_later_edits_but_no_flag(path):
    path.write_text(TEXT, encoding="utf-8")
    settings = SettingsFile(path, flags={"web": {"port": 9}})
    path.write_text(TEXT + "home_assistant = true\n", encoding="utf-8")
    settings.save({"mqtt": {"board": "porch", "allow_start": None}, "table": {"pedal": "hold"}})
    saved = SettingsFile(path).current
    assert (saved.mqtt.board, saved.mqtt.allow_start, saved.mqtt.home_assistant) == ("porch", False, True)
    assert (saved.table.pedal, saved.web.port, settings.current.web.port) == ("hold", None, 9)
    assert "# Café league" in path.read_text(encoding="utf-8")
    assert 'board = "porch"  # by the window' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "",
        'table.pedal = "hold"\nmqtt.board = "den"',
        'table.pedal = "hold"\nmqtt.board = "den"\ntable.rules = "fat8"',
        'table = {pedal = "hold"}',
        '[table.bumps]\nread_s = 2\n[web]\n[table]\npedal = "hold"',
        "[table.bumps]\nread_s = 2",
        '[table]\nbumps.read_s = 2\n[[pedals]]\nsource = "gpio"\npin = 4',
    ],
)
def test_saving_suits_every_way_to_write_a_section(path, text):
    path.write_text(text)
    saved = SettingsFile(path).save({"table": {"referee": "off", "bumps": {"snap_s": 2}}, "web": {"lan": True}})
    assert SettingsFile(path).current == saved
    assert (saved.table.referee, saved.table.bumps["snap_s"], saved.web.lan) == ("off", 2, True)


def test_a_wrong_change_or_a_failed_write_leaves_the_file_alone(path, monkeypatch):
    path.write_text(TEXT, encoding="utf-8")
    settings = SettingsFile(path)
    with pytest.raises(UserError, match=r"table\.pedal"):
        settings.save({"table": {"pedal": "stomp"}})

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(UserError, match="No space left"):
        settings.save({"table": {"pedal": "hold"}})
    assert path.read_text(encoding="utf-8") == TEXT
    assert list(path.parent.iterdir()) == [path]


def test_the_manual_lists_every_key_and_its_example_reads(path):
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    sections = [model for model in Settings.model_json_schema()["$defs"].values() if "properties" in model]
    assert [key for section in sections for key in section["properties"] if f"| `{key}` |" not in manual] == []
    path.write_text(manual.split("```toml")[1].split("```")[0])
    assert SettingsFile(path).current.mqtt.board == "table-2"
