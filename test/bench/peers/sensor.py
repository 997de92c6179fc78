"""Sensor design's grid and channel curve in scikit-learn, on every core. Only the fits and predictions are timed."""
import json
import sys
import time

import numpy as np
import sklearn
from joblib import Parallel, delayed
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

data = json.load(open(sys.argv[1]))
blocked, unblocked, y = np.array(data["blocked"]).T, np.array(data["unblocked"]).T, np.array(data["classes"])
folds, even, grid = data["folds"], data["equidistant"], data["grid"]


def accuracy(x, y, fold, setting):
    kernel = {"polynomial": "poly", "rbf": "rbf"}[setting["kind"]]
    svm = SVC(kernel=kernel, gamma=setting["gamma"] / x.shape[1], C=setting["c"], coef0=1, max_iter=30_000)
    model = make_pipeline(StandardScaler(), svm).fit(x[fold["train"]], y[fold["train"]])
    return model.score(x[fold["test"]], y[fold["test"]])


def judge(trials):
    return np.array(Parallel(n_jobs=-1)(delayed(accuracy)(x, y, fold, setting) for x, fold, setting in trials))


def channels(fold, count):
    return blocked[:, fold["channels"][:count]], blocked[:, even[count - 1]], unblocked[:, fold["channels"]]


start = time.perf_counter()
scores = judge((x, fold, s) for fold in folds for x in channels(fold, len(even)) for s in grid).reshape(5, 3, -1)
best = (scores.sum(0) - scores).argmax(2)
judge(
    (x, fold, grid[best[k, way]])
    for k, fold in enumerate(folds)
    for count in range(1, len(even))
    for way, x in enumerate(channels(fold, count)[:2])
)
ms = 1000 * (time.perf_counter() - start)
print(json.dumps({"name": f"scikit-learn {sklearn.__version__}", "ms": ms, "bySetting": scores.mean(0)[0].tolist()}))
