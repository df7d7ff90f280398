"""Times one peer on one table: python speed.py TABLE.csv WORK folds|holdout"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from imblearn.ensemble import BalancedBaggingClassifier, BalancedRandomForestClassifier, RUSBoostClassifier
from imblearn.over_sampling import SMOTE, SMOTENC
from lightgbm import LGBMClassifier
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from composed import MEMBERS, bagged, c45, ekr, kde_votes, margins, probabilities, smote_votes
from measure import THREADS, forked, mean, metrics, one_hot, print_measured, read, splits, text_columns

ENSEMBLE = {"n_estimators": MEMBERS, "n_jobs": THREADS, "random_state": 0}


class WholeRUSBoost(RUSBoostClassifier):
    """The stock class stops at its first bad round, often with under ten members. This starts over from equal weights."""

    def _boost(self, index, x, y, weights, random):
        while (result := super()._boost(index, x, y, weights, random))[0] is None:
            weights = np.full(len(y), 1 / len(y))
        return result


def fit_and_score(model, x, y, test):
    return model.fit(x, y).predict_proba(test)[:, 1]


def under_bagging(x, y, test):
    with forked():
        return fit_and_score(BalancedBaggingClassifier(c45(), **ENSEMBLE), x, y, test)


THREADED = {
    "random-forest": partial(fit_and_score, RandomForestClassifier(**ENSEMBLE)),
    "extra-trees": partial(fit_and_score, ExtraTreesClassifier(criterion="entropy", **ENSEMBLE)),
    "balanced-forest": partial(fit_and_score, BalancedRandomForestClassifier(**ENSEMBLE)),
    "boosting": partial(fit_and_score, LGBMClassifier(n_jobs=THREADS, verbose=-1)),
    "under-bagging": under_bagging,
    "kde-ensemble": partial(bagged, kde_votes),
    "smote-bagging": partial(bagged, smote_votes),
}

# These have no threads of their own, so their folds run side by side, as in cross_validate(n_jobs=2).
SERIAL = {
    "rus-boost": partial(fit_and_score, WholeRUSBoost(c45(), n_estimators=50, random_state=0)),
    "ekr": partial(ekr, partial(probabilities, c45())),
    "ekr-nb": partial(ekr, partial(probabilities, GaussianNB())),
    "ekr-knn": partial(ekr, partial(probabilities, KNeighborsClassifier(15))),
    "ekr-svm": partial(ekr, partial(margins, SVC(gamma=0.5))),
}


def score_split(method, x, y, train, test):
    scores = method(x[train], y[train], x[test])
    return metrics(y[test], scores, scores > 0.5)


def evaluate(path, work, split):
    table, y, folds = read(path)
    native = work == "boosting" and text_columns(table)
    x = table.astype(dict.fromkeys(native, "category")) if native else one_hot(table)
    if work in THREADED:
        # Forked members would otherwise start two threads each.
        with threadpool_limits(1 if work.endswith(("bagging", "ensemble")) else THREADS):
            return mean([score_split(THREADED[work], x, y, *masks) for masks in splits(folds, split)])
    with forked(), threadpool_limits(1):
        jobs = (joblib.delayed(score_split)(SERIAL[work], x, y, *masks) for masks in splits(folds, split))
        return mean(joblib.Parallel(THREADS)(jobs))


def balance(path, out):
    table = pd.read_csv(path)
    labels = table.pop("class")
    text = text_columns(table)
    sampler = SMOTENC(text, random_state=0) if text else SMOTE(random_state=0)
    table, labels = sampler.fit_resample(table.fillna(dict.fromkeys(text, "")), labels)
    pd.concat([table, labels], axis=1).to_csv(out, index=False)
    return {}


def train(path, model_file):
    table, y, _ = read(path)
    forest = RandomForestClassifier(**ENSEMBLE).fit(one_hot(table), y)
    joblib.dump((pd.get_dummies(table).columns, forest), model_file)


def predict(model_file, path, out):
    columns, forest = joblib.load(model_file)
    table = pd.read_csv(path)
    x = pd.get_dummies(table).reindex(columns=columns, fill_value=0).to_numpy(np.float32)
    scores = forest.predict_proba(x)[:, 1]
    added = pd.DataFrame({"probability": scores, "prediction": np.where(scores > 0.5, "positive", "negative")})
    pd.concat([table, added], axis=1).to_csv(out, index=False)
    return {}


if __name__ == "__main__":
    path, work, split = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(THREADS):
        out, model_file = Path(folder, "out.csv"), Path(folder, "model")
        if work == "balance":
            print_measured(lambda: balance(path, out))
        elif work == "predict":
            train(Path(path).with_suffix(".test.csv"), model_file)
            print_measured(lambda: predict(model_file, path, out))
        else:
            print_measured(lambda: evaluate(path, work, split))
