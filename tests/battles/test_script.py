import pytest

from wits.battles import Battle, PolicyScript, load_player_or_script, play_match
from wits.host import bundle
from wits.io.scripts import ScriptError

TEMPLATE = bundle.ADDON / "editor/worker/templates/policy.py"


@pytest.fixture
def policy(tmp_path):
    def write(body):
        (tmp_path / "policy.py").write_text(f"def score(battle):\n    {body}\n")
        return load_player_or_script(str(tmp_path / "policy.py"))

    return write


def test_a_script_plays_either_side_as_the_policy_that_it_copies(policy, arena, shipped_ranker):
    copy = policy("return battle.score('greedy')")
    for sides in (copy, "scripted"), (shipped_ranker, copy), (copy, copy):
        fixed = ["greedy" if side is copy else side for side in sides]
        assert play_match(arena, *sides, 12, seed=5) == play_match(arena, *fixed, 12, seed=5)


def test_the_template_beats_random_play(arena):
    assert play_match(arena, PolicyScript(TEMPLATE), "random", 40).interval[0] > 0.5


def test_minus_infinity_rules_a_candidate_out(policy, arena):
    script = policy("return [float('-inf')] + [0] * (len(battle.candidates()) - 1)")
    scores = script.score(Battle(arena))
    assert scores.argmax() == 1
    assert scores[0] > float("-inf")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 3", r"a list of \d+ numbers, one for each candidate, not 3"),
        ("pass", "not None"),
        ("return battle.candidates()", "one for each candidate"),
        ("return [float('nan') for _ in battle.candidates()]", r"not \[nan"),
        ("battle.act(0)", "must only read the battle"),
        ("return {}['hp']", "line 2: KeyError"),
    ],
)
def test_a_script_that_misbehaves_is_explained(policy, arena, body, message):
    with pytest.raises(ScriptError, match=f"policy.py.*{message}"):
        play_match(arena, policy(body), "random", 3)
