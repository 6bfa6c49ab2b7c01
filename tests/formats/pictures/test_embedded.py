"""A save or a shared scenario takes its picture along, and tells nothing of where that was."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from efsdesk.editing import files
from efsdesk.engine import overrides
from efsdesk.formats import FileError, open_file, read_save, read_scenario, write_save
from efsdesk.formats.chart_files import ChartSet
from efsdesk.formats.pictures import embedded
from efsdesk.formats.save_changes import read_unpacked
from efsdesk.formats.save_comparing import is_same_save
from efsdesk.formats.saves import encode_save
from efsdesk.formats.scenarios import inspect_scenario
from efsdesk.rules import ruleset
from tests.editing.helpers import SAMPLE
from tests.formats.importers.helpers import PICTURE


@pytest.fixture
def scenario(tmp_path):
    """With a map file, a chart file and a picture, in a folder whose name must not get out."""
    (folder := tmp_path / "private-folder" / "art").mkdir(parents=True)
    Image.effect_noise((200, 200), 60).save(folder / "scan.png")
    head, _, rest = SAMPLE.partition("[start]")
    (folder.parent / "a.map.toml").write_text(head + PICTURE)
    rules = ruleset("efs")
    form = rules.chart_forms(rules.house_charts())[0]
    (folder.parent / "a.charts.toml").write_text(
        ChartSet(rules, "A", {form.key: form.table(rules.house_charts())}).text()
    )
    text = f'# My remark\ncharts = "a.charts.toml"\n[map]\nfile = "a.map.toml"\n[start]{rest}'
    (path := folder.parent / "a.toml").write_text(text)
    return path


def picture(scenario):
    return Path(scenario.board.underlays[0].file).read_bytes()


def go_abroad(scenario, monkeypatch):
    shutil.rmtree(scenario.parent)
    monkeypatch.setenv("EFSDESK_HOME", str(scenario.parent.with_name("their-home")))


def test_a_save_that_is_sent_has_its_picture_and_no_path(scenario, tmp_path, monkeypatch):
    game = open_file(scenario).game()
    scan = picture(game.scenario)
    write_save(game, sent := tmp_path / "sent.efsgame")
    go_abroad(scenario, monkeypatch)
    write_save(read_save(sent), back := tmp_path / "back.efsgame")
    assert picture(read_save(back).scenario) == scan
    assert not any(name in read_unpacked(path) for path in (sent, back) for name in ("private-folder", "their-home"))


@pytest.mark.parametrize(("mode", "grey"), [("RGB", (100, 100, 100)), ("RGBA", (100, 100, 100, 255)), ("I;16", 25600)])
def test_a_picture_too_large_for_a_save_travels_compressed(scenario, tmp_path, monkeypatch, mode, grey):
    monkeypatch.setattr(embedded, "MAX_EMBEDDED_BYTES", 20_000)
    (tags := Image.Exif())[274] = 6
    Image.new(mode, (300, 200), grey).save(scenario.parent / "art/scan.png", "TIFF", exif=tags)
    game = open_file(scenario).game()
    (auto := tmp_path / "auto.efsgame").write_bytes(encode_save(game, whole=False))
    write_save(game, sent := tmp_path / "sent.efsgame")
    go_abroad(scenario, monkeypatch)
    with Image.open(read_save(sent).scenario.board.underlays[0].file) as copy:
        shown = ImageOps.exif_transpose(copy)
    assert shown.size == (200, 300)
    assert shown.getpixel((50, 50)) == pytest.approx((100, 100, 100), abs=2)
    assert is_same_save(auto, sent)


def test_an_autosave_stays_small_and_outlives_the_scan(scenario, tmp_path):
    game = open_file(scenario).game()
    scan = picture(game.scenario)
    (auto := tmp_path / "auto.efsgame").write_bytes(encode_save(game, whole=False))
    write_save(game, whole := tmp_path / "whole.efsgame")
    shutil.rmtree(scenario.parent)
    assert auto.stat().st_size < len(read_unpacked(whole)) - len(scan)
    assert "private-folder" not in auto.read_text()
    assert picture(read_save(auto).scenario) == scan
    assert is_same_save(auto, whole)


def test_a_released_save_finds_its_picture_by_its_full_path_and_is_played_on(scenario, tmp_path):
    game = open_file(scenario).game()
    old = json.loads(encode_save(game))
    del old["embedded"]
    old["scenario"]["map"]["picture"]["file"] = game.scenario.board.underlays[0].file
    (path := tmp_path / "old.efsgame").write_text(json.dumps(old))
    again = read_save(path)
    assert again.scenario.board == game.scenario.board
    again.act(overrides.OwnRolls((1,)))
    write_save(again, path)
    assert "private-folder" not in read_unpacked(path)


def test_only_a_picture_is_taken_into_a_save(scenario):
    (scenario.parent / "art" / "scan.png").write_text("my diary")
    assert "embedded" not in json.loads(encode_save(open_file(scenario).game()))


def test_a_picture_is_unpacked_though_the_programs_folder_cannot_be_written(scenario, tmp_path, monkeypatch):
    game = open_file(scenario).game()
    write_save(game, sent := tmp_path / "sent.efsgame")
    monkeypatch.setenv("EFSDESK_HOME", str(sent / "impossible"))
    assert picture(read_save(sent).scenario) == picture(game.scenario)


def test_a_shared_scenario_needs_no_other_file_even_after_an_edit(scenario, tmp_path, monkeypatch):
    source = files.open_source(scenario)
    scan = picture(source.design)
    made = files.rewrite(files.self_contained(source.design), scenario.with_name("b.toml"), None, source, whole=True)
    (sent := tmp_path / "sent.toml").write_text(made.source.text)
    go_abroad(scenario, monkeypatch)
    theirs = files.open_source(sent)
    sent.write_text(files.rewrite(theirs.design, sent, None, theirs).source.text)
    assert sent.read_text() == made.source.text
    assert sent.read_text().startswith("# My remark")
    assert picture(read_scenario(sent)) == scan
    assert read_scenario(sent).setup == source.design.setup


def test_a_shared_file_that_was_laid_out_anew_is_still_saved_soundly(scenario, tmp_path):
    design = files.self_contained(files.open_source(scenario).design)
    sent = tmp_path / "sent.toml"
    sent.write_text(files.rewrite(design, sent).source.text.replace("[embedded]", "[ embedded ]"))
    theirs = files.open_source(sent)
    sent.write_text(files.rewrite(theirs.design, sent, None, theirs).source.text)
    assert picture(read_scenario(sent)) == picture(design)


def test_a_lost_picture_is_not_left_out_of_a_share_in_silence(scenario):
    (scenario.parent / "art" / "scan.png").unlink()
    with pytest.raises(FileError, match=r"scan\.png"):
        files.self_contained(files.open_source(scenario).design)


def test_a_damaged_picture_is_named_with_its_place(tmp_path):
    (path := tmp_path / "a.toml").write_text(SAMPLE + "\n[embedded]\npicture = 'x!'\n")
    errors = [problem for problem in inspect_scenario(path).problems if problem.severity == "error"]
    assert [error.place for error in errors] == [("embedded",)]
