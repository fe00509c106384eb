"""Grids, maps, problem lists and map generators."""

from wits.maps.grid import Bounds, Cell, DiagonalMode, Grid, HexLayout, Profile
from wits.maps.map import Layout, Map, Marker, Terrain
from wits.maps.problems import load_problems

__all__ = [
    "Bounds",
    "Cell",
    "DiagonalMode",
    "Grid",
    "HexLayout",
    "Layout",
    "Map",
    "Marker",
    "Profile",
    "Terrain",
    "load_problems",
]
