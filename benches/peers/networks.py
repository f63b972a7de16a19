"""The three networks in PyTorch, at its best on a CPU: fused Adam, no data loader, no denormals."""

from itertools import pairwise
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

torch.set_num_threads(1)


class Block(nn.Module):
    """F1 = conv; Fk = mean(conv, Fk-1 after Fk-1)."""

    def __init__(self, depth: int, channels: int, filters: int) -> None:
        super().__init__()
        self.short = nn.Conv1d(channels, filters, 3, padding=1)
        self.long = None
        if depth > 1:
            self.long = nn.Sequential(Block(depth - 1, channels, filters), Block(depth - 1, filters, filters))

    def forward(self, x: Tensor) -> Tensor:
        short = torch.relu_(self.short(x))
        return short if self.long is None else torch.lerp(short, self.long(x), 0.5)


def build(architecture: str, width: int, inputs: int, outputs: int) -> nn.Sequential:
    modules: list[nn.Module] = []
    units = [inputs] + [width] * (1 if architecture == "mlp" else 10)
    if architecture == "fractal":
        modules, units = [nn.Unflatten(1, (1, inputs)), Block(4, 1, width), nn.Flatten()], [inputs * width, 64]
    for before, after in pairwise(units):
        modules += [nn.Linear(before, after), nn.ReLU(inplace=True)]
    return nn.Sequential(*modules, nn.Linear(units[-1], outputs))


class TorchNetwork:
    def __init__(self, architecture: str, parameters: dict[str, Any]) -> None:
        self.architecture, self.parameters = architecture, parameters

    def fit(self, inputs: NDArray[Any], targets: NDArray[Any]) -> Self:
        p = self.parameters
        x, y = torch.from_numpy(inputs).float(), torch.from_numpy(targets).float().reshape(len(inputs), -1)
        self.network = build(self.architecture, p.get("width") or p["filters"], x.shape[1], y.shape[1])
        weights = [nn.init.xavier_uniform_(each) for each in self.network.parameters() if each.dim() > 1]
        biases = [nn.init.zeros_(each) for each in self.network.parameters() if each.dim() == 1]
        # Our loss is the sum of squares over twice the rows, where this one is their mean.
        decay = p["l2"] / min(p["batch"], len(x)) * 2 / y.shape[1]
        groups: list[dict[str, Any]] = [{"params": weights, "weight_decay": decay}, {"params": biases}]
        optimiser = torch.optim.Adam(groups if decay else weights + biases, lr=p["rate"], eps=1e-7, fused=True)
        torch.set_flush_denormal(True)
        for _ in range(p["epochs"]):
            for batch in torch.randperm(len(x)).split(p["batch"]):
                optimiser.zero_grad()
                nn.functional.mse_loss(self.network(x[batch]), y[batch]).backward()
                optimiser.step()
        return self

    @staticmethod
    def through(layers: Any, inputs: NDArray[Any]) -> NDArray[Any]:
        with torch.inference_mode():
            return np.asarray(layers(torch.from_numpy(inputs).float()))

    def predict(self, inputs: NDArray[Any]) -> NDArray[Any]:
        return self.through(self.network, inputs)

    def latent(self, inputs: NDArray[Any]) -> NDArray[Any]:
        return self.through(self.network[:-1], inputs)
