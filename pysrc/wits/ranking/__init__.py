"""Training the battle ranker of Zhang et al. (2019): boosted trees, logistic regression, deep net."""
