"""Trains one network and writes it as ONNX: `python -m simulator.training.fit NAME PHOTOS STEPS OUT.onnx`.

An interrupted run goes on from its checkpoint, OUT.pt.
"""

import pickle
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from simulator.training.export import export
from simulator.training.lessons import IGNORED, Teacher, for_finder, for_locator
from simulator.training.networks import Finder, Locator
from simulator.training.photos import Photo
from vision.tracking.kinds import Kind

Batch = dict[str, Tensor]

_PHOTOS_AT_ONCE = 80
_QUICK = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def locator_losses(outputs: list[Tensor], batch: Batch) -> Batch:
    miss, log_error, forward, kind, outline = outputs
    based = (batch["kind"] == Kind.STANDING) | (batch["kind"] == Kind.BALL_BASE)
    weight = based + 0.6 * (batch["kind"] == Kind.FELT_BALL) + 0.3 * (batch["kind"] == Kind.FALLEN)
    wrong = miss - batch["miss"]
    errors = torch.stack([(wrong[:, :2].square().sum(dim=1) + 1e-3).sqrt(), wrong[:, 2].abs()], dim=1)
    standing = batch["kind"] == Kind.STANDING
    facing = functional.binary_cross_entropy_with_logits(forward[:, 0], batch["forward"], reduction="none")
    return {
        "position": 2 * (errors[:, 0] * weight).mean(),
        "heading": (errors[:, 1] * (based + 0.15 * (weight > 0) * ~based)).mean(),
        # The likelihood of a Laplace distribution: its best scale is the mean error.
        "doubt": 0.1 * ((errors.detach() / log_error.exp() + log_error).sum(dim=1) * (weight > 0)).mean(),
        "outline": 0.25 * (((outline - batch["outline"]).abs() @ torch.tensor([1, 1, 0.4, 0.4])) * based).mean(),
        "forward": 0.5 * (facing * standing).mean(),
        "kind": functional.cross_entropy(kind, batch["kind"], ignore_index=IGNORED),
    }


def finder_losses(outputs: list[Tensor], batch: Batch) -> Batch:
    kind, offset, axis = outputs
    piece = (batch["kind"] > Kind.NOTHING) & (batch["kind"] < Kind.HAND)
    rarity = torch.tensor([1.0, 2, 3, 3, 6, 1])
    return {
        "kind": 4 * functional.cross_entropy(kind, batch["kind"], rarity, ignore_index=IGNORED),
        "offset": ((offset - batch["offset"]).abs().sum(dim=1) * piece).sum() / (piece.sum() + 1),
        "axis": 0.6 * ((axis - batch["axis"]).abs().sum(dim=1) * piece).sum() / (piece.sum() + 1),
    }


def batches(folder: Path, teacher: Teacher, size: int, rng: Generator) -> Iterator[Batch]:
    while True:
        paths = sorted(folder.glob("*.pickle"))
        chosen = [paths[n] for n in rng.permutation(len(paths))[:_PHOTOS_AT_ONCE]]
        lessons = [teacher(Photo(**pickle.loads(path.read_bytes())), rng) for path in chosen]
        pool = {key: np.concatenate([lesson[key] for lesson in lessons]) for key in lessons[0]}
        order = rng.permutation(len(pool["kind"]))
        for start in range(0, len(order) - size, size):
            rows = {key: torch.from_numpy(values[order[start : start + size]]) for key, values in pool.items()}
            yield {key: values if key in ("kind", "pixels") else values.float() for key, values in rows.items()}


def orthogonal(update: Tensor) -> Tensor:
    """Muon's Newton-Schulz steps. PyTorch's own take matrices only, not convolutions."""
    matrix = (update.flatten(1) / (update.norm() + 1e-9)).to(_QUICK)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.reshape(update.shape)


def main(name: str, folder: Path, steps: int, out: Path) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    network: nn.Module = {"locator": Locator, "finder": Finder}[name]()
    teacher, losses, size = {
        "locator": (for_locator, locator_losses, 96),
        "finder": (for_finder, finder_losses, 12),
    }[name]
    network.to(memory_format=torch.channels_last)
    hidden = [weight for weight in network.parameters() if weight.numel() > 1000 and weight is not network.out.weight]
    adam = torch.optim.Adam([weight for weight in network.parameters() if not any(weight is h for h in hidden)])
    momenta = [torch.zeros_like(weight) for weight in hidden]
    recent: dict[str, float] = {}
    checkpoint, done = out.with_suffix(".pt"), 0
    if checkpoint.exists():
        done, weights = torch.load(checkpoint)
        network.load_state_dict(weights)
    lessons = batches(folder, teacher, size, np.random.default_rng(done))
    for step, batch in zip(range(done + 1, steps + 1), lessons, strict=False):
        pace = min((step - done) / 100, 1.005 - step / steps)
        with torch.autocast("cpu", enabled=_QUICK is torch.bfloat16):
            outputs = network(batch["pixels"])
        parts = losses([output.float() for output in outputs], batch)
        network.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        adam.param_groups[0]["lr"] = 3e-3 * pace
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(hidden, momenta, strict=True):
                momentum.lerp_(weight.grad, 0.1)
                weight.mul_(1 - 6e-4 * pace).sub_(orthogonal(weight.grad.lerp(momentum, 0.9)), alpha=0.02 * pace)
        recent = {key: recent.get(key, 0) + part.item() / 250 for key, part in parts.items()}
        if step % 250 == 0:
            print(step, *(f"{key} {mean:.3f}" for key, mean in recent.items()), flush=True)
            recent = {}
            torch.save((step, network.state_dict()), checkpoint)
    export(network, [next(lessons)["pixels"] for _ in range(40)], out)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]))
