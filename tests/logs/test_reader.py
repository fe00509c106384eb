import json

import pytest

from support import SAMPLES
from support.logs import HEADER, write_log
from wits.errors import InputError
from wits.logs import Ending, Team, read_logs
from wits.logs.reader import read_log

SAMPLE = (SAMPLES / "version1.jsonl").read_bytes()
TURN = {"team": 0, "state": {"hp": 1}, "candidates": {"damage": [1, 2]}, "choice": 1}
END = {"outcomes": [1, -1]}


def names(column):
    return [column.names[code] for code in column.codes]


def test_the_sample_of_version_1():
    log = read_log(SAMPLES / "version1.jsonl")
    teams = Team(-1, "Rats", ("rät", "rät"), "ranker", 0), Team(1, player="human")
    assert (log.endings, log.notes) == ([Ending(teams, rounds=1)], [])
    assert log.decisions.tolist() == [(0, 1, 2, 1, False, 0), (0, 0, 1, 0, True, 0)]
    assert log.candidates.numbers["healing"].tolist() == [0, 9.25, 0]
    assert names(log.candidates.ids["skill"]) == ["hit", "mend", "bite"]
    assert names(log.states.ids["unit"]) == ["mage", "rät"]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n")])
def test_files_as_windows_saves_them(tmp_path, encoding, end):
    (tmp_path / "a.jsonl").write_bytes(SAMPLE.decode().replace("\n", end).encode(encoding))
    assert read_log(tmp_path / "a.jsonl").endings == read_log(SAMPLES / "version1.jsonl").endings


def test_a_crash_at_any_byte_loses_only_the_battle_that_it_cut(tmp_path):
    battle = SAMPLE.partition(b"\n")[2]
    for cut in range(1, len(battle) - 1):
        for reopened, battles in (b"", 1), (b"\n" + SAMPLE, 2):
            # After a power cut, a file may end in zeros.
            path = tmp_path / f"{cut}-{battles}.jsonl"
            path.write_bytes(SAMPLE + battle[:cut] + bytes(cut % 2 * 9) + reopened)
            log = read_log(path)
            assert log.decisions["battle"].tolist() == [0, 0, 1, 1][: 2 * battles]
            assert log.candidates.numbers["damage"].tolist() == [3, 0, 2] * battles
            assert log.notes == [f"{path}: line 5: an unfinished battle was left out"]


def test_logs_of_a_folder_are_joined_by_the_names_of_their_features(tmp_path):
    rows = [{"skill": "bite", "range": True}, {"skill": "zap"}]
    write_log(tmp_path / "b.jsonl", [TURN | {"candidates": rows}, END])
    (tmp_path / "a.jsonl").write_bytes(SAMPLE)
    log = read_logs([tmp_path])
    assert log.decisions["battle"].tolist() == [0, 0, 1]
    assert names(log.candidates.ids["skill"]) == ["hit", "mend", "bite", "bite", "zap"]
    assert log.candidates.numbers["range"].tolist() == [0, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([TURN | {"choice": 2}], "line 2: 'choice' must be a whole number from 0 to 1, not 2"),
        (
            [TURN | {"candidates": {}, "choice": 1024}],
            "line 2: 'choice' must be a whole number from 0 to 1023",
        ),
        ([TURN | {"team": 0.5}], "line 2: 'team' must be a whole number"),
        ([{"team": 0}], "line 2: the field 'candidates' is missing"),
        ([TURN | {"candidates": []}], "line 2: 'candidates' must hold at least one"),
        ([TURN | {"candidates": {"a": [1, 2], "b": [1]}}], "line 2: 'b' must list 2 values"),
        ([TURN | {"candidates": {"a": [1, [2]]}}], "line 2: the feature 'a' must be a number"),
        ([TURN | {"candidates": {"a": ["x", [2]]}}], "line 2: the feature 'a' must be an id"),
        ([TURN, TURN | {"state": {"hp": "low"}}], "line 3: the feature 'hp' must be a number"),
        ([TURN, TURN | {"state": {"hp": 1e39}}], "line 3: the feature 'hp' must be a finite"),
        ([TURN | {"state": {str(n): n for n in range(1025)}}], "line 2: '1024' is past the limit"),
        ([TURN | {"team": 2}], "line 3: 'outcomes' has none for team 2"),
        ([{"outcomes": [float("nan")]}], "line 2: 'outcomes' must list a finite number"),
        ([END | {"teams": [{}]}], "line 2: 'teams' must list 2 objects"),
        ([END | {"teams": [{"noise": 2}, {}]}], "line 2: 'noise' must be from 0 up to 2"),
        ([[1]], "line 2: expected an object"),
        ([HEADER | {"version": 2}], "line 2: the log is version 2, but this Wits reads up to 1"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, entries, message):
    path = write_log(tmp_path / "a.jsonl", [*entries, END])
    with pytest.raises(InputError) as caught:
        read_logs([path])
    assert str(caught.value).startswith(f"{path}: {message}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SAMPLE.replace(b'"choice":1}', b'"choi'), "line 2, column "),
        (SAMPLE + b'{"outcomes":[1,0],}\n', "line 5, column "),
        (json.dumps(TURN).encode(), "line 1: this is not a Wits log"),
        (b"", "no battle was finished"),
    ],
)
def test_damage_that_no_crash_explains_is_refused(tmp_path, content, message):
    (tmp_path / "a.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=f"a.jsonl: {message}"):
        read_logs([tmp_path / "a.jsonl"])


@pytest.mark.parametrize(
    ("outcomes", "winners", "is_draw"),
    [
        ([1, 0], [0], False),
        ([-1, -1], [], True),
        ([2, -1, 2], [0, 2], False),
        ([0.5], [0], False),
        ([-1], [], False),
    ],
)
def test_the_highest_outcome_wins(outcomes, winners, is_draw):
    ending = Ending(tuple(map(Team, outcomes)))
    assert [team for team in range(len(outcomes)) if ending.won(team)] == winners
    assert ending.is_draw == is_draw


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_past_the_limit_is_refused_in_any_encoding(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr("wits.logs.reader._MAX_LINE_MEGABYTES", 1)
    path = tmp_path / "long.jsonl"
    path.write_text("x" * (2 << 20), encoding)
    with pytest.raises(InputError, match="a line is past the limit of 1 MB"):
        read_logs([path])
