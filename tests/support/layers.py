"""Checks that the arrows between a tree's folders all point down."""

from pathlib import PurePosixPath


def layer_of(path, layers):
    """The longest of the layers' names that a path starts with, with or without its suffix."""
    path = PurePosixPath(path)
    names = (str(each) for each in (path.with_suffix(""), *path.parents))
    return next((name for name in names if name in layers), None)


def below(layer, layers):
    """All that a layer may use. `layers` gives what lies directly under each; a ring never ends."""
    return {layer}.union(*(below(lower, layers) for lower in layers[layer]))


def find_faults(arrows, layers):
    """`arrows` gives the paths that each file uses."""
    allowed = {layer: below(layer, layers) for layer in layers}
    faults = [f"{path} is in no layer" for path in arrows if not layer_of(path, layers)]
    return faults or [
        f"{path} uses {used}"
        for path, listed in arrows.items()
        for used in listed
        if layer_of(used, layers) not in allowed[layer_of(path, layers)]
    ]
