"""Fits the opponent's odds to a season of real calls, and writes config/playbook/odds.toml.

python -m benchmarks.fit_odds CALLS.csv.gz

The file has the columns of `Position`, and `call`.
"""

import csv
import gzip
import sys

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from config.playbook.reading import FOLDER
from controller.core.opponent.odds import CALLS, Position, features

Array = NDArray[np.float64]
HIDDEN = 12
DECAY = 1e-5
SOURCE = "The 2019 NCAA season, from ESPN's play-by-play as kept in github.com/saiemgilani/game-on-paper-app."


def read_calls(path: str) -> list[tuple[Position, str]]:
    with gzip.open(path, "rt") as file:
        rows = list(csv.DictReader(file))
    return [(Position.model_validate({key: row[key] for key in Position.model_fields}), row["call"]) for row in rows]


def with_bias(values: Array) -> Array:
    return np.column_stack((values, np.ones(len(values))))


def layers(flat: Array) -> tuple[Array, Array]:
    last = len(CALLS) * (HIDDEN + 1)
    return flat[:-last].reshape(HIDDEN, -1), flat[-last:].reshape(len(CALLS), -1)


def loss_and_slope(flat: Array, inputs: Array, called: Array, decay: float) -> tuple[float, Array]:
    first, second = layers(flat)
    hidden = np.tanh(inputs @ first.T)
    logs = log_softmax(with_bias(hidden) @ second.T, axis=1)
    errors = (np.exp(logs) - called) / len(inputs)
    slopes = ((errors @ second[:, :-1]) * (1 - hidden**2)).T @ inputs, errors.T @ with_bias(hidden)
    loss = -(logs * called).sum() / len(inputs) + decay * flat @ flat
    return loss, np.concatenate([slope.ravel() for slope in slopes]) + 2 * decay * flat


def fit(inputs: Array, called: Array) -> Array:
    start = np.random.default_rng(1).normal(0, 0.3, HIDDEN * inputs.shape[1] + len(CALLS) * (HIDDEN + 1))
    best = minimize(loss_and_slope, start, (inputs, called, DECAY), "L-BFGS-B", jac=True, options={"maxiter": 500})
    return np.round(best.x, 3)  # type: ignore[no-any-return]


def main() -> None:
    calls = read_calls(sys.argv[1])
    inputs = with_bias(np.array([features(position) for position, _ in calls], float))
    called = np.array([[call == each for each in CALLS] for _, call in calls], float)
    kept = len(calls) * 4 // 5
    held_out, _ = loss_and_slope(fit(inputs[:kept], called[:kept]), inputs[kept:], called[kept:], 0)
    print(f"Fitted to the first four fifths, the log loss on the last is {held_out:.3f}.")
    text = f'# Made by `python -m benchmarks.fit_odds`.\nsource = "{SOURCE}"\n'
    for name, rows in zip(("hidden", "calls"), layers(fit(inputs, called)), strict=True):
        text += f"{name} = [\n" + "".join(f"  {row},\n" for row in rows.tolist()) + "]\n"
    (FOLDER / "odds.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
