"""ResNet-18 (He et al., 2016) with ImageNet weights, frozen, in the role of the paper's AlexNet."""

import os
from collections import OrderedDict
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load
from torch import Tensor, nn

from wits.errors import InputError, SetupError
from wits.io.files import read_file

#: Wightman, Touvron and Jégou's weights, under the Apache 2.0 licence.
REPOSITORY = "timm/resnet18.a1_in1k"

_IMAGENET_MEAN, _IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
_MAX_MEGABYTES = 512


class _Block(nn.Module):
    def __init__(self, narrow: int, wide: int) -> None:
        super().__init__()
        stride = wide // narrow
        self.conv1, self.bn1 = _convolution(narrow, wide, 3, stride)
        self.conv2, self.bn2 = _convolution(wide, wide, 3, 1)
        self.downsample = nn.Sequential(
            *_convolution(narrow, wide, 1, stride) if stride > 1 else ()
        )

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(self.bn2(self.conv2(self.bn1(self.conv1(x)).relu())) + self.downsample(x))


def _convolution(narrow: int, wide: int, size: int, stride: int) -> tuple[nn.Module, nn.Module]:
    return nn.Conv2d(narrow, wide, size, stride, size // 2, bias=False), nn.BatchNorm2d(wide)


def make_resnet() -> nn.Sequential:
    """Its parts have the names that the published weights use."""
    parts = OrderedDict(zip(("conv1", "bn1"), _convolution(3, 64, 7, 2), strict=True))
    parts |= {"relu": nn.ReLU(), "pool": nn.MaxPool2d(3, 2, 1)}
    for number, (narrow, wide) in enumerate(pairwise((64, 64, 128, 256, 512)), 1):
        parts[f"layer{number}"] = nn.Sequential(_Block(narrow, wide), _Block(wide, wide))
    parts |= {"mean": nn.AdaptiveAvgPool2d(1), "flat": nn.Flatten(), "fc": nn.Linear(512, 1000)}
    return nn.Sequential(parts).eval()


def fetch_weights() -> Path:
    """Downloads them from Hugging Face, unless its cache has them."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, "model.safetensors"))
    except Exception as error:  # Its failures share no base class.
        raise SetupError(
            f"{REPOSITORY} could not be fetched: {error}; give its model.safetensors as --weights"
        ) from None


def load_resnet(weights: Path) -> nn.Sequential:
    network = make_resnet()
    try:
        network.load_state_dict(load(read_file(weights, _MAX_MEGABYTES)))
    except (SafetensorError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:160]
        raise InputError(f"{weights}: these are not the weights of {REPOSITORY}: {cause}") from None
    return network


@torch.no_grad()
def features_of(network: nn.Sequential, picture: NDArray[np.uint8]) -> NDArray[np.float32]:
    """What its last layer would see of one picture, given as [row, column, colour]."""
    pixels = (picture / 255 - _IMAGENET_MEAN) / _IMAGENET_SPREAD
    batch = torch.from_numpy(pixels[None]).float().permute(0, 3, 1, 2)
    features: NDArray[np.float32] = network[:-1](batch)[0].numpy()
    return features
