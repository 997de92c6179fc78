"""The context state of a picture, or a five-fold grid search on a JSON file of x and y."""
import json
import sys
import time

import numpy as np

job, path = sys.argv[1:]
if job == "context":
    import mahotas
    from PIL import Image
    from skimage.feature import local_binary_pattern

    grey = np.array(Image.open(path).convert("L"))
    name = f"scikit-image + Mahotas {mahotas.__version__}"

    def run():
        np.bincount(local_binary_pattern(grey, 16, 2, "uniform").astype(int).ravel())
        mahotas.features.haralick(grey, compute_14th_feature=True)

    run()
else:
    import sklearn
    import xgboost
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.model_selection import GridSearchCV
    from sklearn.svm import SVR

    data = json.load(open(path))
    name, model, grid = {
        "svr": (
            f"LIBSVM in scikit-learn {sklearn.__version__}",
            SVR(gamma="auto", tol=1e-4),
            dict(epsilon=[0.0005, 0.001, 0.002, 0.005, 0.01], C=[0.001, 0.003, 0.01, 0.03, 0.1]),
        ),
        "forest": (
            f"scikit-learn {sklearn.__version__}",
            RandomForestRegressor(min_samples_split=5, max_samples=0.8),
            dict(n_estimators=[14, 28, 46], min_samples_leaf=[1, 3, 9], max_features=["sqrt", None]),
        ),
        "boosting": (
            f"XGBoost {xgboost.__version__}",
            xgboost.XGBRegressor(learning_rate=0.1, max_bin=32, n_jobs=1),
            dict(n_estimators=[50, 100, 150], max_depth=[2, 4, 6], reg_lambda=[1, 25]),
        ),
    }[job]

    def run():
        GridSearchCV(model, grid, scoring="neg_mean_squared_error", refit=False).fit(np.array(data["x"]), data["y"])


start = time.perf_counter()
run()
print(json.dumps({"name": name, "ms": 1000 * (time.perf_counter() - start)}))
