"""The absolute grade of each target of one MUCAD capture, with NumPy and PyWavelets. Prints the time per target.

It grades the outline as drawn, for all bands together only: no other observer, no part that stands out and no search.
"""
import json
import sys
import time
from importlib.metadata import version

import numpy as np
import pywt
from PIL import Image
from scipy import ndimage

root, name = sys.argv[1:]
BANDS = ["blue", "green", "red", "eir", "nir", "lwir"]
WEIGHTS = np.array([0.2, 0.05, 0.1, 0.15, 0.5])
PEAKS = np.array([0.9, 0.75, 0.6, 0.45, 0.3, 0.15])
cube = np.dstack([np.asarray(Image.open(f"{root}/captures/{name}_{band}.png")) for band in BANDS]).astype(float)
marked = np.asarray(Image.open(f"{root}/targets/{name}.png").convert("RGB")).any(axis=2)
regions, count = ndimage.label(marked, np.ones((3, 3)))
targets = [regions == region for region in range(1, count + 1) if (regions == region).sum() >= 5]


def angle(x, y):
    return np.arccos(np.clip(x @ y / np.sqrt((x @ x) * (y @ y)), -1, 1))


def texture(coefficients):
    a, h, v, d = coefficients.mean(axis=0)
    return ((h + v + d) / a + h / v) / 2


def distances(haar, inner, ring):
    ring = ring[:, ((ring >= 0) & (ring < 512)).all(axis=0)]
    inner, ring = tuple(inner), tuple(ring[:, ~marked[tuple(ring)]])
    own, ground = cube[inner], cube[ring]
    x, y = own.mean(axis=0)[:5], ground.mean(axis=0)[:5]
    dx, dy = np.abs(np.diff(x)), np.abs(np.diff(y))
    offsets = own - ground.mean(axis=0)
    squares = (offsets @ np.linalg.inv(np.cov(ground.T) + 1e-3 * np.eye(6)) * offsets).sum(axis=1)
    return [
        angle(x, y),
        angle(dx, dy),
        1 - np.mean(1 / (1 + np.abs(dx - dy) / np.ptp([x, y]))),
        1 - 1 / (1 + abs(texture(haar[inner]) - texture(haar[ring]))),
        np.sort(np.sqrt(squares))[-max(4, round(len(squares) / 4)) :].mean(),
    ]


def score(haar, target, random):
    away = ndimage.distance_transform_edt(~target)
    inner = np.array(np.nonzero(target))
    ring = np.array(np.nonzero((away > 2) & (away <= 2 + max(8, np.sqrt(target.sum())))))
    natural = []
    while len(natural) < 200:
        shift = random.integers(-inner.min(axis=1), 512 - inner.max(axis=1))[:, None]
        if not marked[tuple(inner + shift)].any():
            natural.append(distances(haar, inner + shift, ring + shift))
    likeness = np.percentile(natural, 87.5, axis=0) / distances(haar, inner, ring)
    likeness = np.clip(np.minimum(likeness, likeness[-1] + 0.3), 0.15, 0.9)
    row = WEIGHTS @ np.maximum(0, 1 - np.abs(likeness[:, None] - PEAKS) / 0.15)
    return row @ np.arange(6, 0, -1) / row.sum()


def grade_all():
    component = np.linalg.eigh(np.cov(cube[..., :5].reshape(-1, 5).T))[1][:, -1]
    [(a, (h, v, d))] = pywt.swt2(cube[..., :5] @ component, "haar", 1)
    haar = np.abs(np.dstack([a, h, v, d]))
    return [score(haar, target, np.random.default_rng(1)) for target in targets]


times = []
for _ in range(3):
    start = time.perf_counter()
    scores = grade_all()
    times.append(1000 * (time.perf_counter() - start) / len(targets))
peer = f"NumPy {np.__version__} + PyWavelets {version('PyWavelets')}"
print(json.dumps({"name": peer, "ms": float(np.median(times)), "scores": scores}))
