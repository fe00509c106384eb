"""The papers' experiments, run again: each gives tables of the paper's figures beside ours."""
