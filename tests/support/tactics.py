"""Small scenarios on drawn or random maps, and the rules of a map written out plainly."""

import heapq
import math

import numpy as np
from hypothesis import strategies as st

from wits.battles import Battle, Scenario
from wits.maps import DiagonalMode, HexLayout, Layout, Map, Profile, Terrain

TERRAINS = [
    Terrain("ground", "."),
    Terrain("wall", "#", solid=True),
    Terrain("water", "~", solid=True),
    Terrain("forest", "f", weight=2),
    Terrain("lava", "^"),
    Terrain("smoke", "s", weight=0.5),
]
GROUND_RULES = {
    "map": "field.wmap",
    "terrain": [
        {"id": "water", "sight": "clear"},
        {"id": "smoke", "sight": "blocked"},
        {"id": "forest", "cover": 1},
        {"id": "lava", "damage": 7},
    ],
    "movements": [{"id": "flying", "flies": True, "solid_terrain": ["wall"]}],
}
FLYING = Profile(flies=True, solid_terrain=["wall"])
SIGHT = Profile(open_terrain=["water"], solid_terrain=["smoke"])


def skill(name, target="enemy", kind="damage", amount=10, **fields):
    return {"id": name, "target": target, "effects": [{"type": kind, "amount": amount}], **fields}


def drawn_map(picture, **layout):
    symbols = [terrain.symbol for terrain in TERRAINS]
    cells = [[symbols.index(s) if s in symbols else 0 for s in row] for row in picture.split()]
    layout = {"diagonal_mode": DiagonalMode.NEVER} | layout
    return Map(np.array(cells, np.uint8), TERRAINS, layout=Layout(**layout))


def drawn_data(picture, hero=(), skills=(), rules=(), objective=None):
    """H is the hero, who acts first, A an ally and E an enemy. The others never move or strike."""
    places = [(s, [x, y]) for y, row in enumerate(picture.split()) for x, s in enumerate(row)]
    members = {s: [{"unit": s, "at": at} for symbol, at in places if symbol == s] for s in "HAE"}
    stats = {"max_hp": 100, "speed": 9, "move": dict(hero).get("move", 0)}
    traits = {name: value for name, value in dict(hero).items() if name != "move"}
    return GROUND_RULES | {
        "version": 1,
        "rules": dict(rules),
        "skills": list(skills),
        "units": [
            {"id": "H", "stats": stats, "skills": [each["id"] for each in skills], **traits},
            *({"id": s, "stats": {"max_hp": 100, "move": 0}, "skills": []} for s in "AE"),
        ],
        "teams": [
            {"members": members["H"] + members["A"]}
            | ({"objective": objective} if objective else {}),
            {"members": members["E"]},
        ],
    }


def drawn_battle(picture, **options):
    return Battle(Scenario(drawn_data(picture, **options), drawn_map(picture)))


@st.composite
def random_scenarios(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    hexagons = draw(st.sampled_from([0, 0, 0, HexLayout.ODD_ROWS, HexLayout.DIAMOND_DOWN_COLUMNS]))
    cells = random.choice(6, (9, 11), p=[0.6, 0.12, 0.06, 0.1, 0.06, 0.06]).astype(np.uint8)
    cells[:3, :4] = cells[-3:, -4:] = 0
    layout = Layout(diagonal_mode=draw(st.sampled_from(DiagonalMode)), hexagons=hexagons)
    skills = [skill("raise", "fallen_ally", "revive", max_range=3), skill("mend", "ally", "heal")]
    skills.append(skill("volley", "all_enemies", amount=3, line_of_sight=True, max_range=5))
    for area in "single", "cross", "circle", "line", "cone":
        low = int(random.integers(3))
        fields = {"min_range": low, "max_range": low + int(random.integers(1, 4)), "area": area}
        fields |= {"radius": int(random.integers(1, 3)), "friendly_fire": bool(random.integers(2))}
        skills.append(skill(area, line_of_sight=bool(random.integers(4)), **fields))
    units = [
        {
            "id": f"unit {index}",
            "stats": {"max_hp": 30, "move": float(random.integers(2, 11) / 2)},
            "skills": random.choice([each["id"] for each in skills], 3, replace=False).tolist(),
            "size": 2 if index == 0 and not hexagons else 1,
        }
        | ({"movement": "flying"} if index == 1 else {})
        for index in range(4)
    ]
    members = [unit["id"] for unit in units]
    spawns = [-5, -2, 4, 3], [2, 4, 4, 3]
    data = GROUND_RULES | {
        "version": 1,
        "rules": {"zones_of_control": draw(st.booleans()), "swap_sides": True, "max_rounds": 6},
        "skills": skills,
        "units": units,
        "teams": [{"members": members, "spawn": [spawn]} for spawn in spawns],
    }
    return Scenario(data, Map(cells, TERRAINS, origin=(-5, -2), layout=layout))


class PlainRules:
    def __init__(self, scenario):
        self.types = {unit["id"]: unit for unit in scenario.data["units"]}
        self.has_zones = scenario.data["rules"]["zones_of_control"]
        self.grid = scenario.level.to_grid()
        self.sight = self.grid.view(SIGHT)
        self.open_ground = self.grid.view(Profile(flies=True))

    def view(self, unit):
        flies = "movement" in self.types[unit.id]
        return self.grid.view(FLYING if flies else None, self.types[unit.id]["size"])

    def cells(self, unit, at=None):
        (x, y), size = at or unit.cell, self.types[unit.id]["size"]
        return {(x + dx, y + dy) for dx in range(size) for dy in range(size)}

    def distances_from(self, cell):
        costs = _dijkstra(cell, self.open_ground.steps)
        return {other: math.floor(cost + 0.5) for other, cost in costs.items()}

    def reaches(self, needs_sight, starts, ends, low, high):
        return any(
            low <= self.distances_from(start)[end] <= high
            and (not needs_sight or self.sight.has_line_of_sight(start, end))
            for start in starts
            for end in ends
        )

    def destinations(self, units, actor):
        others = [unit for unit in units if unit is not actor and unit.hp]
        enemies = {c for unit in others if unit.team != actor.team for c in self.cells(unit)}
        taken = {cell for unit in others for cell in self.cells(unit)}
        zone = {near for cell in enemies for near in self.open_ground.steps(cell) if self.has_zones}
        view = self.view(actor)

        def steps(cell):
            if cell != actor.cell and self.cells(actor, cell) & zone:
                return {}
            return {c: x for c, x in view.steps(cell).items() if not self.cells(actor, c) & enemies}

        costs = _dijkstra(actor.cell, steps, actor.stats["move"])
        return {cell: cost for cell, cost in costs.items() if not self.cells(actor, cell) & taken}


def _dijkstra(start, steps, limit=math.inf):
    costs, queue = {}, [(0.0, start)]
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell not in costs and cost <= limit:
            costs[cell] = cost
            for neighbour, step in steps(cell).items():
                heapq.heappush(queue, (cost + step, neighbour))
    return costs
