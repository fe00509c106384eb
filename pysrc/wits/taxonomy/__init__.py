"""Family trees of games, maps and algorithms, from a table of results (Ashlock et al., 2017)."""

from wits.numerics.tree import Tree
from wits.taxonomy.clustering import Method, cluster
from wits.taxonomy.reader import read_results
from wits.taxonomy.results import Results, Scale
from wits.taxonomy.stability import instability
from wits.taxonomy.taxonomy import Taxonomy

__all__ = [
    "Method",
    "Results",
    "Scale",
    "Taxonomy",
    "Tree",
    "cluster",
    "instability",
    "read_results",
]
