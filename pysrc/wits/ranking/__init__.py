"""Training the battle ranker of Zhang et al. (2019): trees, a regression and a deep network."""
