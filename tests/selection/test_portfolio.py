import numpy as np

from wits.selection.portfolio import form_portfolio

TABLE = np.array([[2, 2.1, 1, 9, 1], [2, 2.1, 9, 1.5, 1], [2, 1.95, 9, 9, 1000]])


def test_the_portfolio_adds_what_complements_it_most():
    assert form_portfolio(TABLE, 2) == [0, 4]
    assert form_portfolio(TABLE, 5) == [0, 4, 1]


def test_a_floor_keeps_out_members_that_are_bad_alone():
    assert form_portfolio(TABLE, 5, floor=4) == [0, 2, 3, 1]
    assert form_portfolio(TABLE, 5, floor=1.1) == [0, 1]
