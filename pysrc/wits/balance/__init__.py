"""For designers: a ranker's difficulty, and reports on how a battle is balanced."""
