"""Fitting the network to exact labels, and to what looking ahead with it finds."""

import copy

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wits.games.pentago.boards import observe, reflect
from wits.games.pentago.labels import Stream
from wits.games.pentago.lookahead import (
    LookaheadResult,
    fresh_boards,
    look_ahead,
    move_on,
    to_tensor,
)
from wits.games.pentago.network import ValueNetwork
from wits.games.pentago.settings import ValueSettings
from wits.games.pentago.solver import Positions
from wits.native import lib

#: How far the judge moves toward the learner in a round.
_JUDGE_RATE = 0.2
_POLICY_WEIGHT = 0.3


class Fitter:
    """The learner takes the steps. The judge, its running average, looks ahead and is shipped."""

    def __init__(self, labels: Positions, settings: ValueSettings) -> None:
        self.labels, self.settings = labels, settings
        self.random = Stream.TRAINING.random(settings.seed)
        torch.manual_seed(int(self.random.integers(2**63)))
        self.learner = ValueNetwork().to(settings.device)
        self.judge = copy.deepcopy(self.learner).eval()
        self.optimizer = torch.optim.AdamW(
            self.learner.parameters(),
            weight_decay=settings.weight_decay,
            betas=(0.9, 0.98),
            fused=True,
        )
        self.boards = fresh_boards(settings.searched, self.random)
        self.findings: list[LookaheadResult] = []

    def play_round(self, progress: float) -> None:
        """`progress` goes from 0 to 1 over the whole training, and sets the learning rate."""
        settings = self.settings
        found = look_ahead(self.judge, self.boards, settings.moves_tried, settings.device)
        self.boards = move_on(self.boards, found.worths, self.random)
        self.findings = [*self.findings, found][-settings.rounds_kept :]
        rate = settings.learning_rate * min(0.05 + progress / 0.02, 1, (1 - progress) / 0.7)
        self.optimizer.param_groups[0]["lr"] = rate

        exact_count = round(settings.batch_size * settings.exact_share)
        searched = self._recall(settings.steps * (settings.batch_size - exact_count))
        exact = self._draw_labels(settings.steps * exact_count)
        for batch in zip(
            *(each.chunk(settings.steps) for each in (*searched, *exact)), strict=True
        ):
            self._step(LookaheadResult(*batch[:3]), *batch[3:])
        for judged, learned in zip(self.judge.parameters(), self.learner.parameters(), strict=True):
            judged.data.lerp_(learned.data, _JUDGE_RATE)

    def _recall(self, count: int) -> LookaheadResult:
        kept = LookaheadResult(*map(torch.cat, zip(*self.findings, strict=True)))
        chosen = torch.randint(len(kept.chances), (count,), device=self.settings.device)
        return LookaheadResult(*(each[chosen] for each in kept))

    def _draw_labels(self, count: int) -> tuple[Tensor, Tensor]:
        """Their observations, each under a random symmetry, and their chances."""
        drawn = self.labels.where(self.random.integers(len(self.labels.values), size=count))
        images = reflect(
            drawn.boards, self.random.integers(lib.WITS_PENTAGO_SYMMETRIES, size=count)
        )
        chances = np.eye(3, dtype=np.float32)[1 - drawn.values]
        return to_tensor(observe(images), self.settings.device), to_tensor(
            chances, self.settings.device
        )

    def _step(self, searched: LookaheadResult, observations: Tensor, chances: Tensor) -> None:
        values, logits = self.learner(torch.cat([searched.observations, observations]).float())
        # A move that was not tried is neither better nor worse than the others.
        logits = logits[: len(searched.worths)].masked_fill(searched.worths.isinf(), -1e4)
        loss = functional.cross_entropy(values, torch.cat([searched.chances, chances]))
        loss += _POLICY_WEIGHT * functional.cross_entropy(logits, searched.worths.softmax(1))
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
