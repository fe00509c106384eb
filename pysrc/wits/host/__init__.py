"""This machine, and where Wits is on it. run.py uses it before anything is installed."""
