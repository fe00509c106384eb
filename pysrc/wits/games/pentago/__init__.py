"""Pentago: its boards, its exact solver and its value network."""
