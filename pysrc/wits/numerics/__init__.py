"""Statistics and optimisers that know nothing of games."""
