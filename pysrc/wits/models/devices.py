"""Where torch computes."""

import torch

from wits.errors import InputError


def check_device(name: str) -> None:
    try:
        torch.zeros(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"torch cannot use the device '{name}': {cause}") from None
