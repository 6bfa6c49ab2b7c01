"""The command line's promises: its names, its JSON, its exit codes, and never a traceback."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import efsdesk
from efsdesk.cli import main
from efsdesk.formats import open_file

SAMPLES = os.environ.get("EFSDESK_SAMPLES")
DRILLS = sorted(Path(SAMPLES).parent.glob("drills/*.toml")) if SAMPLES else []


@pytest.fixture
def ask(capsys):
    def run(line, code=0):
        assert main([*shlex.split(line), "--json"]) == code
        return json.loads(capsys.readouterr().out)

    return run


def test_list(ask):
    assert {"name": "dnieper-crossing", "rules": "efs"}.items() <= ask("list")[0].items()


def test_check(ask):
    assert ask("check dnieper-crossing") == {"problems": [], "spaces": 396, "borders": 1109, "units": 44}


def test_check_of_a_faulty_file_lists_every_problem_and_exits_1(ask, tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text('[map]\ncolumns = 2\nrows = 1\nterrain.wods = ["0101"]\nterrain.hill = ["0301"]\n')
    problems = ask(f"check '{path}'", 1)["problems"]
    assert [(problem["severity"], problem["line"]) for problem in problems] == [("error", 4), ("error", 5)]
    assert len(ask(f"supply '{path}'", 1)["problems"]) == 2


def test_illegal_is_an_answer(ask):
    answer = ask("moves dnieper-crossing pz7 --to Kopys")
    assert (answer["legal"], answer["cost"]) == (False, None)
    assert "MOV-1" in answer["rules"]
    assert "Kopys" in answer["reason"]
    assert answer["hexes"]["1109"] == 0.5


def test_modes(ask):
    marching, strategic = (ask(f"moves dnieper-crossing truck1 {mode}")["hexes"] for mode in ("", "--mode strategic"))
    assert strategic["0108"] == 4
    assert "1007" in marching
    assert "1007" not in strategic


def test_odds(ask):
    answer = ask("odds dnieper-crossing --attackers mot15,mot71,art604 --target 1208")
    assert (answer["legal"], answer["attack"], answer["defense"], answer["odds"]) == (True, 6, 4, "3-2")
    assert {"CBT-4", "GEN-3", "ART-1"} == set(answer["rules"])
    assert sum(answer["chances"].values()) == pytest.approx(1)


def test_rules(ask):
    (clause,) = ask("rules brg-1")
    assert (clause["id"], clause["enforced"]) == ("BRG-1", True)
    assert len(ask("rules BRG")) == 7
    everything = ask("rules")
    assert len({clause["id"] for clause in everything}) == len(everything) > 250


def test_autoplay_can_stop_save_and_go_on(ask, tmp_path):
    save = tmp_path / "a.efsgame"
    first = ask(f"autoplay dnieper-crossing --seed 1 --players passive,random --max-turns 1 --save '{save}'")
    assert (first["finished"], first["winner"], first["turns"]) == (False, None, 1)
    rest = ask(f"autoplay '{save}' --seed 1 --players passive,passive")
    assert (rest["finished"], rest["turns"]) == (True, 2)
    assert rest["winner"] in ("axis", "soviet")
    assert first["score"] == efsdesk.load(save).score()


def test_a_game_that_autoplay_finished_is_the_computers_and_one_that_it_stopped_is_a_persons(ask, tmp_path):
    stopped, finished = tmp_path / "a.efsgame", tmp_path / "b.efsgame"
    ask(f"autoplay dnieper-crossing --seed 1 --players passive --max-turns 1 --save '{stopped}'")
    ask(f"autoplay '{stopped}' --seed 1 --players passive --save '{finished}'")
    assert open_file(stopped).game().journal.seats == {}
    assert open_file(finished).game().journal.seats == {"axis": "computer", "soviet": "computer"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("moves dnieper-crossing", "UNIT"),
        ("moves dnieper-crossing pz77", 'did you mean "pz7"'),
        ("moves dnieper-crossing pz7 --to 9901", "0101 to 2218"),
        ("moves dnieper-crossing pz7 --mode boat", "strategic"),
        ("odds dnieper-crossing --attackers , --target 1208", "attacker"),
        ("autoplay dnieper-crossing --seed 1 --players randon", 'did you mean "random"'),
        ("rules XYZ-1", "no clause"),
        ("chek dnieper-crossing", "not a command"),
        ("import", "geo"),
    ],
)
def test_wrong_usage_exits_2(ask, line, said):
    assert said in ask(line, 2)["error"]


@pytest.mark.parametrize(
    "line",
    [
        "list",
        "check dnieper-crossing",
        "moves dnieper-crossing pz7",
        "moves dnieper-crossing pz7 --to 1010",
        "supply dnieper-crossing",
        "odds dnieper-crossing --attackers mot15,mot71 --target 1208",
        "rules CBT-13",
    ],
)
def test_commands_print_for_people(line, capsys):
    assert main(line.split()) == 0
    out = capsys.readouterr().out
    assert re.search(r"\w", out)
    assert not out.startswith(("{", "["))


def test_questions_load_no_qt_and_survive_an_ascii_terminal():
    script = (
        "import sys; from efsdesk.cli import main\n"
        "assert main(['moves', 'dnieper-crossing', 'pz7']) == main(['rules', 'MOV-3']) == 0\n"
        "assert not [name for name in sys.modules if name.startswith('PySide6')]"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("drill", DRILLS, ids=lambda path: path.stem)
def test_drill(ask, drill):
    for question, expected in re.findall(r"^# ask: (.+)\n# expect: (.+)$", drill.read_text("utf-8"), re.MULTILINE):
        verb, rest = [*question.split(maxsplit=1), ""][:2]
        answer, wanted = ask(f"{verb} '{drill}' {rest}"), json.loads(expected)
        assert not set(wanted.pop("not_rules", [])) & set(answer.get("rules", []))
        assert set(wanted.pop("rules", [])) <= set(answer.get("rules", []))
        for key, value in wanted.items():
            assert value.items() <= answer[key].items() if isinstance(value, dict) else answer[key] == value


@pytest.mark.parametrize(("scenario", "unit", "phase"), [("riga", "1pz", "axis"), ("cherbourg", "4inf", "allied")])
def test_moves_looks_past_the_question_about_options(ask, scenario, unit, phase):
    answer = ask(f"moves europa-{scenario} {unit}")
    assert answer["phase"] == f"{phase}-movement" and len(answer["hexes"]) > 3
    near = min(answer["hexes"], key=answer["hexes"].get)
    assert ask(f"moves europa-{scenario} {unit} --to {near}")["legal"]


def test_moves_in_another_phase_is_illegal_and_says_how_to_look_ahead(ask, capsys):
    assert ask("moves dnieper-crossing rd18")["legal"] is False
    main(["moves", "dnieper-crossing", "rd18"])
    assert "--ahead" in capsys.readouterr().out
    later = ask("moves dnieper-crossing rd18 --ahead")
    assert later["phase"].startswith("soviet") and later["hexes"]
    assert ask("moves europa-riga 235r --ahead")["reason"].startswith("It arrives")


def test_a_name_that_is_not_found_gets_advice(ask):
    assert 'did you mean "Orsha"' in ask("moves dnieper-crossing pz7 --to Orscha", 2)["error"]
    assert "ids here look like pz7" in ask("moves dnieper-crossing xyzzy", 2)["error"]


def test_a_name_is_found_however_its_accents_are_stored(ask, tmp_path):
    path = tmp_path / "a.toml"
    names = 'names = [{ text = "Lo\u0308tzen", hex = "0201" }]'
    unit = 'id = "Ja\u0308ger"\nside = "axis"\ntype = "infantry"\nvalues = "1-1-5"\nhex = "0101"'
    path.write_text(f'start.phase = "axis-movement"\n[map]\ncolumns = 2\nrows = 1\n{names}\n[[units]]\n{unit}', "utf-8")
    assert ask(f"moves '{path}' J\xe4ger --to L\xf6tzen")["legal"]


def test_a_save_with_rubbish_in_front_is_called_a_damaged_save(ask, tmp_path):
    (tmp_path / "a.efsgame").write_text("// sent by mail\n{}")
    assert "saved game is damaged" in ask(f"check '{tmp_path / 'a.efsgame'}'", 1)["error"]


@pytest.mark.parametrize(("words", "shown"), [(["help"], "import triplea"), (["help", "moves"], "--ahead")])
def test_help_is_also_a_word(capsys, words, shown):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 0 and shown in capsys.readouterr().out
