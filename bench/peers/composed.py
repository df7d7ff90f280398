"""Methods that the peers lack, composed from scikit-learn, imbalanced-learn and NumPy with our caps on rows.

Each takes (training features, training labels, test features) and returns the test scores.
"""

import numpy as np
from imblearn.over_sampling import SMOTE
from joblib import Parallel, delayed
from sklearn.cluster import KMeans
from sklearn.impute import SimpleImputer
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier

from measure import THREADS, forked

MEMBERS = 100
MAX_MAJORITY_ROWS = 20_000
MAX_KMEANS_ROWS = 2_000
MAX_SILHOUETTE_ROWS = 1_000
MAX_SVM_ROWS = 4_000


def c45():
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0)


def stack(majority, minority):
    return np.vstack([majority, minority], dtype=np.float32), np.repeat([False, True], [len(majority), len(minority)])


def bootstraps(x, y, seeds):
    majority, minority = x[~y], x[y]
    for seed in seeds:
        random = np.random.default_rng(seed)
        kept = min(len(majority), MAX_MAJORITY_ROWS)
        yield random.choice(majority, kept), random.choice(minority, len(minority)), random


def bagged(votes, x, y, test):
    with forked():
        shares = np.array_split(np.arange(MEMBERS), THREADS)
        return sum(Parallel(THREADS)(delayed(votes)(x, y, test, seeds) for seeds in shares)) / MEMBERS


def kde_votes(x, y, test, seeds):
    low, high = x.min(axis=0), x.max(axis=0)
    whole = (x == x.round()).all(axis=0)
    binary = whole & (high - low <= 1)
    votes = np.zeros(len(test))
    for majority, minority, random in bootstraps(x, y, seeds):
        width = np.where(binary, 0, minority.std(axis=0, ddof=1) * len(minority) ** -0.2)
        made = random.choice(minority, len(majority) - len(minority))
        made = (made + random.standard_normal(made.shape, np.float32) * width).clip(low, high)
        made[:, whole] = made[:, whole].round()
        tree = DecisionTreeClassifier(random_state=0).fit(*stack(majority, np.vstack([minority, made])))
        votes += tree.predict(test)
    return votes


def smote_votes(x, y, test, seeds):
    votes = np.zeros(len(test))
    for majority, minority, random in bootstraps(x, y, seeds):
        balanced = SMOTE(random_state=int(random.integers(2**31))).fit_resample(*stack(majority, minority))
        votes += c45().fit(*balanced).predict_proba(test)[:, 1]
    return votes


def at_most(rows, count, random):
    return rows if len(rows) <= count else random.choice(rows, count, replace=False)


def best_kmeans(majority, random):
    sample = at_most(majority, MAX_KMEANS_ROWS, random)
    fits = [KMeans(k, random_state=0).fit(sample) for k in range(3, 11)]
    return max(fits, key=lambda fit: silhouette_score(sample, fit.labels_, sample_size=MAX_SILHOUETTE_ROWS, random_state=0))


def adasyn(cluster, minority, random):
    """imbalanced-learn's ADASYN raises on tiny or well-separated clusters, which EKR meets all the time."""
    if len(cluster) == 1:
        return cluster.repeat(len(minority), axis=0)
    near = NearestNeighbors(n_neighbors=6).fit(np.vstack([cluster, minority])).kneighbors(cluster, return_distance=False)
    hardness = (near >= len(cluster)).sum(axis=1) + 1e-9
    seeds = random.choice(len(cluster), len(minority) - len(cluster), p=hardness / hardness.sum())
    own = NearestNeighbors(n_neighbors=min(5, len(cluster) - 1)).fit(cluster).kneighbors(return_distance=False)
    partners = own[seeds, random.integers(own.shape[1], size=len(seeds))]
    return np.vstack([cluster, cluster[seeds] + random.random((len(seeds), 1)) * (cluster[partners] - cluster[seeds])])


def ekr(score, x, y, test):
    random = np.random.default_rng(0)
    scaler = (make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler()) if np.isnan(x).any() else MinMaxScaler()).fit(x)
    majority, minority, test = scaler.transform(x[~y]), scaler.transform(x[y]), scaler.transform(test)
    distances = best_kmeans(majority, random).transform(majority)
    labels = distances.argmin(axis=1)
    scores = []
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        cluster = majority[rows[distances[rows, label].argsort()[: len(minority)]]]
        if len(cluster) < len(minority):
            cluster = adasyn(cluster, minority, random)
        scores.append(score(cluster, minority, test, random))
    return np.mean(scores, axis=0)


def probabilities(learner, cluster, minority, test, _random):
    return learner.fit(*stack(cluster, minority)).predict_proba(test)[:, 1]


def margins(svm, cluster, minority, test, random):
    rows = stack(*(at_most(side, MAX_SVM_ROWS // 2, random) for side in (cluster, minority)))
    return 1 / (1 + np.exp(-svm.fit(*rows).decision_function(test)))
