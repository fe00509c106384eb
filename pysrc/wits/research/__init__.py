"""Benchmarks, and the reproductions of papers. Only the fronts import them."""
