"""Bringing continuous features to one range, as part of the network and so of its export."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wits.ranking.settings import Scaling

_SEGMENTS = 12
#: A feature that varies by less is taken to be constant.
_LEAST_RANGE = 1e-4


class LinearScaler(nn.Module):
    def __init__(self, origin: NDArray[np.float32], extent: NDArray[np.float32]) -> None:
        super().__init__()
        self.origin = nn.Buffer(torch.from_numpy(origin))
        self.slope = nn.Buffer(torch.from_numpy(1 / np.where(extent < _LEAST_RANGE, 1, extent)))

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.origin) * self.slope


class CumulativeScaler(nn.Module):
    """The share of the sample that lies below a value, as a ramp from each quantile to the next.

    Between equal quantiles the ramp is a step, just above them.
    """

    def __init__(self, sample: NDArray[np.float32]) -> None:
        super().__init__()
        knots = np.quantile(sample, np.linspace(0, 1, _SEGMENTS + 1), axis=0).astype(np.float32)
        self.starts = nn.Buffer(torch.from_numpy(knots[:-1]))
        self.slopes = nn.Buffer(torch.from_numpy(1 / np.diff(knots, axis=0).clip(_LEAST_RANGE)))

    def forward(self, features: Tensor) -> Tensor:
        return (features[:, None] - self.starts).mul_(self.slopes).clamp_(0, 1).mean(dim=1)


class SqueezingScaler(nn.Module):
    """Holds a value within reach of the sample's range, standardizes it and squeezes the tails."""

    def __init__(self, sample: NDArray[np.float32]) -> None:
        super().__init__()
        low, high = sample.min(axis=0).astype(float), sample.max(axis=0).astype(float)
        mean, deviation = sample.mean(axis=0, dtype=float), sample.std(axis=0, dtype=float)
        slope = np.divide(1, deviation, out=np.zeros_like(mean), where=deviation > 1e-12)
        reach = (high - low) / 2
        self.lowest, self.highest, self.origin, self.slope = (
            nn.Buffer(torch.tensor(each, dtype=torch.float32))
            for each in (low - reach, high + reach, mean, slope)
        )

    def forward(self, features: Tensor) -> Tensor:
        standard = (features.clamp(self.lowest, self.highest) - self.origin) * self.slope
        return standard / (1 + standard.abs() / 3).sqrt()


def fit_scaler(scaling: Scaling, sample: NDArray[np.float32]) -> nn.Module:
    """`sample` has a column for each feature."""
    match scaling:
        case Scaling.NONE:
            return nn.Identity()
        case Scaling.MIN_MAX:
            return LinearScaler(sample.min(axis=0), np.ptp(sample, axis=0))
        case Scaling.STANDARD:
            mean, deviation = sample.mean(axis=0, dtype=float), sample.std(axis=0, dtype=float)
            return LinearScaler(mean.astype(np.float32), deviation.astype(np.float32))
        case Scaling.CUMULATIVE:
            return CumulativeScaler(sample)
        case Scaling.SQUEEZED:
            return SqueezingScaler(sample)
