"""What the importers of level editors share.

An importer reads its files into a `Level`: things in the world, each with the labels that it can be
picked by. `walls` decides which are walls, and `baking` gives their shapes to the rasteriser.
"""
