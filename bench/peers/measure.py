"""What every peer run shares: reading a table, its splits, the scores and the clock."""

import json
import resource
import sys
import time
from importlib.metadata import version

import numpy as np
import pandas as pd
from joblib import parallel_config
from sklearn.metrics import average_precision_score, f1_score, recall_score, roc_auc_score

THREADS = 2
PACKAGES = ["scikit-learn", "imbalanced-learn", "lightgbm", "catboost", "pandas", "numpy"]


def forked():
    """Workers made by fork import nothing, so no import is on the clock."""
    return parallel_config(backend="multiprocessing")


def read(path):
    table = pd.read_csv(path)
    return table, (table.pop("class") == "positive").to_numpy(), table.pop("fold").to_numpy()


def text_columns(table):
    return list(table.select_dtypes(exclude="number").columns)


def one_hot(table):
    return pd.get_dummies(table).to_numpy(np.float32)


def splits(folds, split):
    """(train, test) masks for all the folds, or for the first alone."""
    tested = np.unique(folds)[: 1 if split == "holdout" else None]
    return [(folds != fold, folds == fold) for fold in tested]


def metrics(truth, scores, predicted):
    return {
        "rocAuc": roc_auc_score(truth, scores),
        "averagePrecision": average_precision_score(truth, scores),
        "gMean": np.sqrt(recall_score(truth, predicted, average=None).prod()),
        "f1": f1_score(truth, predicted),
    }


def mean(per_split):
    return pd.DataFrame(per_split).mean().to_dict()


def usage():
    both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    peak_bytes = max(each.ru_maxrss for each in both) * (1 if sys.platform == "darwin" else 1024)
    return sum(each.ru_utime + each.ru_stime for each in both), peak_bytes


def print_measured(job):
    """Runs `job`, which returns its metrics, and prints one line of JSON."""
    cpu_before, _ = usage()
    start = time.perf_counter()
    scores = job()
    seconds = time.perf_counter() - start
    cpu, peak_bytes = usage()
    versions = {name: version(name) for name in PACKAGES}
    cost = {"seconds": seconds, "cpuSeconds": cpu - cpu_before, "processCpuSeconds": cpu, "peakBytes": peak_bytes}
    print(json.dumps(cost | {"metrics": scores, "versions": versions}))
