"""Choosing a search algorithm for each request (Sigurdson and Bulitko, 2017)."""

from wits.selection.selector import Selector

__all__ = ["Selector"]
