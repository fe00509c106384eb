"""Working with Godot: finding the engine, installing the addon and exporting games."""
