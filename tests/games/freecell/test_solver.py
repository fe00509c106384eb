import random

import numpy as np
import pytest

from support.freecell import Table, check_deal, check_solution, count_reachable, microsoft_deal
from wits.errors import InputError
from wits.games.freecell import Board, Solver, solve_deals
from wits.games.freecell.solver import summarize
from wits.games.freecell.tuning import tune_solver


def test_every_solution_replays_and_they_are_short():
    deals = range(1, 501)
    solutions = solve_deals(deals)
    for deal, solution in zip(deals, solutions, strict=True):
        check_deal(deal, solution.moves)
    assert summarize(solutions)["mean_moves"] <= 110


def test_the_checker_refuses_wrong_and_unfinished_solutions():
    moves = Solver().solve(Board.deal(1)).moves
    for spoiled in moves[:-1], moves[1:], ["1h", *moves]:
        with pytest.raises(AssertionError):
            check_deal(1, spoiled)


def test_shortening_never_lengthens():
    deals = range(40_001, 40_101)
    long, short = (
        np.array([len(each.moves) for each in solve_deals(deals, shortens=shortens)])
        for shortens in (False, True)
    )
    assert (short <= long).all()
    assert short.mean() < long.mean() - 1


def test_deal_11982_is_proven_lost_in_any_order_of_search():
    proof = Solver().solve(Board.deal(11982))
    assert (proof.status, proof.moves) == ("unsolvable", [])
    other = Solver(weights={"moves": 5000, "cards": 0}).solve(Board.deal(11982))
    assert (other.status, other.expanded) == ("unsolvable", proof.expanded)


def test_a_search_that_is_cut_short_proves_nothing():
    solution = Solver(max_states=1000).solve(Board.deal(11982))
    assert (solution.status, solution.expanded) == ("gave_up", 1000)


def test_positions_from_careless_play_are_judged_as_a_search_without_pruning_does():
    solver, chance, verdicts = Solver(max_states=5000), random.Random(1), []
    for deal in range(40_001, 40_061):
        table = Table(microsoft_deal(deal))
        for move in solver.solve(Board.deal(deal)).moves[:20]:
            table.play(move)
        for _ in range(8):
            if moves := table.legal_moves():
                table.play(chance.choice(moves))
        solution = solver.solve(Board.parse(table.text()))
        if solution.status == "solved":
            check_solution(table, solution.moves)
        elif solution.expanded < 40:
            assert solution.expanded <= count_reachable(table, 5000)
        else:
            continue
        verdicts.append(solution.status)
    assert min(verdicts.count("solved"), verdicts.count("unsolvable")) >= 10


def test_a_won_board_needs_no_moves():
    solution = Solver().solve(Board.parse("Foundations: C-K D-K H-K S-K" + "\n:" * 8))
    assert (solution.status, solution.expanded, solution.moves) == ("solved", 0, [])


def test_a_grade_is_the_cells_that_the_solution_needs():
    deals = range(1, 41)
    solutions = solve_deals(deals, grades=True)
    for deal, solution in zip(deals, solutions, strict=True):
        assert check_deal(deal, solution.moves) <= solution.cells
    assert {each.cells for each in solutions} >= {1, 2, 3}
    assert Solver(grades=True).solve(Board.deal(11982)).status == "unsolvable"


@pytest.mark.parametrize("options", [{"max_states": 0}, {"weights": {"cards": -1}}])
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match="must be"):
        Solver(**options)


def test_tuning_follows_its_seed():
    first, again, other = (tune_solver(generations=1, deals=3, seed=seed) for seed in (0, 0, 1))
    assert first == again != other
