#!/usr/bin/env bash
# Makes vision/weights from seeded simulator pictures, in about two hours on two cores.
# PyTorch is large, so it lives in a pip environment of its own, under build/training.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=build/training
export OPENBLAS_NUM_THREADS=1

python3 -m venv $work/venv
$work/venv/bin/pip install --quiet torch==2.13.0 onnx .
python=$work/venv/bin/python

# Tests and benchmarks use seeds below a million, so they never meet a look that was trained on.
$python -m simulator.training.photos $work/photos 1001000 750 &
$python -m simulator.training.photos $work/photos 1001750 750
wait $!
$python -m simulator.training.fit finder $work/photos 8000 $work/finder.onnx &
$python -m simulator.training.fit locator $work/photos 27000 $work/locator.onnx
wait $!
# A second cycle of the learning rate, on from the first one's checkpoint.
$python -m simulator.training.fit locator $work/photos 50000 $work/locator.onnx
cp $work/finder.onnx $work/locator.onnx vision/weights
