"""Prints, as JSON, scikit-learn's metrics for each fold of a scores file: recompute.py FILE LEADER METHOD..."""
import json
import sys

import pandas as pd
from sklearn import metrics

FROM_PROBABILITIES = {
    'averagePrecision': metrics.average_precision_score,
    'rocAuc': metrics.roc_auc_score,
    'brier': metrics.brier_score_loss,
}
# The file holds only the leader's predicted class.
FROM_PREDICTIONS = {
    'precision': metrics.precision_score,
    'recall': metrics.recall_score,
    'f1': metrics.f1_score,
    'accuracy': metrics.accuracy_score,
    'specificity': lambda actual, flagged: metrics.recall_score(~actual, ~flagged),
}


def figures(fold, method, is_leader):
    actual = fold['class'] == 'positive'
    found = {name: score(actual, fold[f'probability_{method}']) for name, score in FROM_PROBABILITIES.items()}
    if is_leader:
        flagged = fold['prediction'] == 'positive'
        found |= {name: score(actual, flagged) for name, score in FROM_PREDICTIONS.items()}
    return found


path, leader, *methods = sys.argv[1:]
table = pd.read_csv(path, float_precision='round_trip')
# The input has a `fold` of its own, so the one that EvenKeel adds has a suffix.
folds = [fold for _, fold in table.groupby('fold_2')]
print(json.dumps({method: [figures(fold, method, method == leader) for fold in folds] for method in methods}))
