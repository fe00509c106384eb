"""A checker of FreeCell solutions, and an exhaustive search, that share nothing with the solver."""

RANKS, SUITS = "A23456789TJQK", "CDHS"


def microsoft_deal(number):
    deck, dealt = [rank + suit for rank in RANKS for suit in SUITS], []
    while deck:
        number = (number * 214013 + 2531011) % 2**31
        drawn = (number >> 16) % len(deck)
        deck[drawn], deck[-1] = deck[-1], deck[drawn]
        dealt.append(deck.pop())
    return [dealt[column::8] for column in range(8)]


def rank(card):
    return RANKS.index(card[0]) + 1


class Table:
    """Cards that are in no column and no cell are home."""

    def __init__(self, columns, cells=()):
        self.piles = {name: list(cards) for name, cards in zip("12345678", columns, strict=True)}
        self.piles |= {name: list(cells[i : i + 1]) for i, name in enumerate("abcd")}
        out = [card[1] for pile in self.piles.values() for card in pile]
        self.home = {suit: 13 - out.count(suit) for suit in SUITS}

    def allows(self, move):
        source, target = move
        if source == target or not self.piles[source]:
            return False
        card = self.piles[source][-1]
        if target == "h":
            return self.home[card[1]] == rank(card) - 1
        if not self.piles[target]:
            return True
        top = self.piles[target][-1]
        alternates = (card[1] in "DH") != (top[1] in "DH")
        return target.isdigit() and alternates and rank(top) == rank(card) + 1

    def legal_moves(self):
        return [a + b for a in self.piles for b in [*self.piles, "h"] if self.allows(a + b)]

    def play(self, move):
        assert self.allows(move), f"{move} is not legal in {self.piles}"
        card = self.piles[move[0]].pop()
        if move[1] == "h":
            self.home[card[1]] += 1
        else:
            self.piles[move[1]].append(card)

    def position(self):
        """The columns and the cards in cells, in a fixed order."""
        columns = sorted(tuple(self.piles[name]) for name in "12345678")
        return tuple(columns), tuple(sorted(card for name in "abcd" for card in self.piles[name]))

    def text(self):
        homes = " ".join(f"{suit}-{('0' + RANKS)[top]}" for suit, top in self.home.items())
        cells = " ".join("".join(self.piles[name]) or "-" for name in "abcd")
        columns = [" ".join([":", *self.piles[name]]) for name in "12345678"]
        return "\n".join([f"Foundations: {homes}", f"Freecells: {cells}", *columns, ""])


def check_solution(table, moves):
    """Returns the most cells that were in use at once."""
    most = 0
    for move in moves:
        table.play(move)
        most = max(most, sum(len(table.piles[name]) for name in "abcd"))
    assert set(table.home.values()) == {13}, f"cards are left: {table.piles}"
    return most


def check_deal(number, moves):
    return check_solution(Table(microsoft_deal(number)), moves)


def count_reachable(table, most):
    """How many positions any legal moves lead to; None if one is a win, or they exceed `most`."""
    waiting = [table.position()]
    seen = set(waiting)
    while waiting:
        position = waiting.pop()
        if len(seen) > most or not any([*position[0], *position[1]]):
            return None
        for move in Table(*position).legal_moves():
            after = Table(*position)
            after.play(move)
            if after.position() not in seen:
                waiting.append(after.position())
                seen.add(waiting[-1])
    return len(seen)
