"""Cross-validates TF-IDF with logistic regression on a table's fixed folds: python tfidf.py CSV

It uses words and word pairs, and tunes the penalty on inner folds. It prints the seconds and the average precision.
"""

import json
import sys
import time

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

start = time.perf_counter()
table = pd.read_csv(sys.argv[1], keep_default_na=False)
pipeline = make_pipeline(
    TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
    LogisticRegressionCV(Cs=[1, 10, 100, 1000], cv=3, scoring="average_precision", max_iter=1000),
)
folds = PredefinedSplit(table["fold"])
labels = table["class"] == "positive"
scores = cross_val_score(pipeline, table["text"], labels, cv=folds, scoring="average_precision", n_jobs=2)
print(json.dumps({"seconds": time.perf_counter() - start, "averagePrecision": scores.mean()}))
