"""Scores one peer on one table: python accuracy.py TABLE.csv catboost|tuned-extra-trees folds|holdout"""

import sys

import joblib
import numpy as np
from catboost import CatBoostClassifier
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.metrics import make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV

from measure import THREADS, forked, mean, metrics, one_hot, print_measured, read, splits, text_columns


def catboost(path, split):
    table, y, folds = read(path)
    text = text_columns(table)
    x = table.fillna(dict.fromkeys(text, "missing"))
    results = []
    for train, test in splits(folds, split):
        model = CatBoostClassifier(cat_features=text, thread_count=THREADS, verbose=False, allow_writing_files=False)
        scores = model.fit(x[train], y[train].astype(int)).predict_proba(x[test])[:, 1]
        results.append(metrics(y[test], scores, scores > 0.5))
    return mean(results)


class RememberedTrees(ExtraTreesClassifier):
    """Tuning for a second metric fits the same forests again; this fits each once."""

    fitted = {}

    def fit(self, x, y):
        key = joblib.hash((x, y))
        if key not in self.fitted:
            self.fitted[key] = vars(super().fit(x, y))
        vars(self).update(self.fitted[key])
        return self


def g_mean(truth, predicted):
    return np.sqrt(predicted[truth == 1].mean() * (1 - predicted[truth == 0].mean()))


def f1(truth, predicted):
    return 2 * (truth * predicted).sum() / (truth.sum() + predicted.sum())


def tuned_split(x, y, train, test):
    RememberedTrees.fitted.clear()
    results = {}
    for name, objective in {"gMean": g_mean, "f1": f1}.items():
        trees = RememberedTrees(200, criterion="entropy", random_state=0)
        model = TunedThresholdClassifierCV(trees, scoring=make_scorer(objective)).fit(x[train], y[train])
        results[name] = objective(y[test], model.predict(x[test]))
    return results


def tuned_extra_trees(path, split):
    table, y, folds = read(path)
    x = one_hot(table)
    with forked():
        jobs = (joblib.delayed(tuned_split)(x, y.astype(int), *masks) for masks in splits(folds, split))
        return mean(joblib.Parallel(THREADS)(jobs))


if __name__ == "__main__":
    path, work, split = sys.argv[1:]
    peer = {"catboost": catboost, "tuned-extra-trees": tuned_extra_trees}[work]
    print_measured(lambda: peer(path, split))
