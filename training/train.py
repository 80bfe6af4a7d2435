"""Train the recogniser of Sudoku symbols on made-up cells. See docs/pictures.md."""

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
import torch
from cells import CLASSES, SIDE, random_cell
from torch import nn
from torch.nn.functional import cross_entropy

MODEL = Path(__file__).parent.parent / "src/knobel/sudoku/vision/symbols.onnx"
BATCH = 64
# So many cells of a batch lie on their side or upside down, and teach only which way is up.
TURNED = 6
# Drawing a cell costs about as much as learning from it, so each is used more than once.
FRESH, POOL = 24, 60_000


def network():
    """Scores for each class, followed by scores for 0 to 3 quarter turns to the left."""

    def layer(inputs, outputs, kernel=3, stride=1):
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
        return convolution, nn.BatchNorm2d(outputs), nn.ReLU()

    return nn.Sequential(
        *layer(1, 16, kernel=5, stride=2),
        *layer(16, 48, stride=2),
        *layer(48, 48),
        *layer(48, 64, stride=2),
        *layer(64, 64),
        nn.Flatten(),
        nn.Linear(64 * 4 * 4, 128),
        nn.BatchNorm1d(128),
        nn.ReLU(),
        nn.Linear(128, len(CLASSES) + 4),
    )


def batches():
    cells, labels = np.zeros((POOL, 1, SIDE, SIDE), np.float32), np.zeros(POOL, np.int64)
    turns = np.zeros(BATCH, np.int64)
    turns[:TURNED] = np.arange(TURNED) % 3 + 1
    made = 0
    while True:
        for _cell in range(FRESH):
            cells[made % POOL, 0], labels[made % POOL] = random_cell()
            made += 1
        chosen = np.random.randint(min(made, POOL), size=BATCH)
        batch = cells[chosen]
        for index in range(TURNED):
            batch[index, 0] = np.rot90(batch[index, 0], turns[index]).copy()
        yield map(torch.from_numpy, (batch, labels[chosen], turns))


def export(model, path):
    torch.onnx.export(
        model.eval(),
        (torch.zeros(2, 1, SIDE, SIDE),),
        path,
        input_names=["cells"],
        output_names=["scores"],
        dynamic_axes={"cells": {0: "count"}, "scores": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )
    model.train()


def train(steps, path):
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.08)
    accuracies = []
    for step, (cells, labels, turns) in zip(range(1, steps + 1), batches(), strict=False):
        scores = model(cells.contiguous(memory_format=torch.channels_last))
        symbols, upright = scores[TURNED:, :-4], labels[TURNED:]
        # As many upright cells as of each turn, so that no way up is favoured.
        balanced = TURNED * 4 // 3
        loss = cross_entropy(symbols, upright)
        loss += 0.1 * cross_entropy(scores[:balanced, -4:], turns[:balanced])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        accuracies.append((symbols.argmax(1) == upright).float().mean().item())
        if step % 1000 == 0 or step == steps:
            print(f"step {step}: {np.mean(accuracies[-1000:]):.2%} right", flush=True)
            export(model, path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=16_000)
    parser.add_argument("--output", type=Path, default=MODEL)
    arguments = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    train(arguments.steps, arguments.output)
