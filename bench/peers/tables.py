"""Writes the tables that both sides read: python tables.py DATA OUT NAME...

NAME.csv holds the features, then `fold`, then `class` (positive or negative).
NAME.train.csv and NAME.test.csv are its 80/20 split: the first fold is the test part.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from generated import GENERATED

ADULT_COLUMNS = (
    "age workclass fnlwgt education education-num marital-status occupation relationship "
    "race sex capital-gain capital-loss hours-per-week native-country income"
).split()

# name: (file, target, positive label, columns left out, how to read it)
WILD = {
    "telco": ("WA_Fn-UseC_-Telco-Customer-Churn.csv", "Churn", "Yes", ["customerID"], {"na_values": " "}),
    "bank": ("bank.csv", "y", "yes", [], {"sep": ";"}),
    "ai4i": ("ai4i2020.csv", "Machine failure", "1", ["UDI", "Product ID", "TWF", "HDF", "PWF", "OSF", "RNF"], {}),
    "adult": ("adult.data", "income", ">50K", [], {"names": ADULT_COLUMNS, "skipinitialspace": True, "na_values": "?"}),
}


def stratified_folds(positive):
    folds = np.zeros(len(positive), int)
    for fold, (_, test) in enumerate(StratifiedKFold(5, shuffle=True, random_state=0).split(folds, positive)):
        folds[test] = fold
    return folds


def load(data, name):
    if name in GENERATED:
        features, positive = GENERATED[name]()
        return features, positive, stratified_folds(positive)
    if name in WILD:
        file, target, label, left_out, reading = WILD[name]
        features = pd.read_csv(data / "wild" / file, dtype=str, **reading).drop(columns=left_out)
        positive = features.pop(target) == label
        return features, positive, stratified_folds(positive)
    features = pd.read_csv(next(data.glob(f"*/{name}.csv")), dtype=str)
    return features, features.pop("class") == "positive", np.loadtxt(data / "folds" / f"{name}.txt", int)


def write(table, path):
    partial = path.with_suffix(".partial")
    table.to_csv(partial, index=False)
    partial.replace(path)


if __name__ == "__main__":
    data, out, *names = sys.argv[1:]
    for name in names:
        features, positive, folds = load(Path(data), name)
        added = pd.DataFrame({"fold": folds, "class": np.where(positive, "positive", "negative")})
        table = pd.concat([features, added], axis=1)
        if name != "large-x10":
            write(table[folds != folds.min()], Path(out, f"{name}.train.csv"))
            write(table[folds == folds.min()], Path(out, f"{name}.test.csv"))
        write(table, Path(out, f"{name}.csv"))
