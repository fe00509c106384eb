"""How sure a measured rate is."""


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """At 95%."""
    from scipy.stats import binomtest  # Slow to load.

    low, high = binomtest(successes, trials).proportion_ci(method="wilson") if trials else (0, 1)
    return float(low), float(high)
