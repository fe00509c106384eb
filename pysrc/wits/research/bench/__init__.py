"""Benchmarks. Each times Wits beside a peer in the same run, and reports the ratio."""
