"""TVI of every target of a MUCAD folder, with Pillow and NumPy on all cores. It leaves out local TVI."""
import json
import sys
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import PIL
from PIL import Image
from scipy import ndimage

ROOT = Path(sys.argv[1])
BANDS = ["blue", "green", "red", "eir", "nir", "lwir"]


def tvi(target, background):
    return ((target.mean() - background.mean()) * (1 - 2 * target.std()) * (1 - 2 * background.std())) ** 2


def measure(mask_path):
    bands = [np.asarray(Image.open(ROOT / "captures" / f"{mask_path.stem}_{band}.png")) / 255 for band in BANDS]
    colours = np.asarray(Image.open(mask_path).convert("RGB")) @ np.array([65536, 256, 1])
    results = []
    for colour in np.unique(colours[colours > 0]):
        regions, count = ndimage.label(colours == colour, np.ones((3, 3)))
        for region in range(1, count + 1):
            target = regions == region
            if target.sum() >= 5:
                results.append([tvi(band[target], band[~target]) for band in bands])
    return results


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(measure, sorted((ROOT / "targets").glob("*.png")))
    print(json.dumps({"name": f"Pillow {PIL.__version__} + NumPy {np.__version__}"}))
