"""Whole jobs from files to files, for the command line and the editor alike."""
