"""Seeded tables. Each function returns (features, is_positive)."""

import numpy as np
import pandas as pd


def rarest(risk, ratio):
    """Marks the riskiest rows, one for every `ratio` others."""
    return risk > np.quantile(risk, ratio / (ratio + 1))


def numbered(values):
    return pd.DataFrame(values, columns=[f"x{i + 1}" for i in range(values.shape[1])])


def fraud(rows, seed):
    """Like card fraud: 0.2% positives in three patterns, an eighth of them barely visible."""
    shape = np.random.default_rng(0)
    patterns = shape.normal(0, 2.6, (3, 30)) * (shape.random((3, 30)) < 0.4)
    random = np.random.default_rng(seed)
    values = random.standard_t(6, (rows, 30))
    positives = random.choice(rows, round(rows * 0.002), replace=False)
    count = len(positives)
    strength = np.where(random.random(count) < 0.125, 0.3, random.uniform(0.7, 1.8, count))
    values[positives] += patterns[random.integers(0, 3, count)] * strength[:, None]
    values *= np.linspace(2, 0.3, 30)
    return numbered(values.round(6)), np.isin(np.arange(rows), positives)


def smooth(rows, columns, ratio, seed):
    """Correlated measurements, of which a few matter."""
    random = np.random.default_rng(seed)
    hidden = random.normal(size=(rows, 4))
    values = hidden @ random.normal(size=(4, columns)) + random.normal(0, 0.7, (rows, columns))
    risk = hidden[:, 0] * hidden[:, 1] + hidden[:, 2] + random.normal(0, 0.4, rows)
    return numbered(values.round(3)), rarest(risk, ratio)


def mixed(rows, ratio, levels, missing, seed):
    """Text, integer-coded and continuous columns that matter in pairs, among others that do not."""
    random = np.random.default_rng(seed)

    def draw(count):
        return random.choice(count, rows, p=random.dirichlet(np.full(count, 3.0)))

    def effect(*codes):
        return random.normal(size=[code.max() + 1 for code in codes])[codes]

    text = [draw(count) for count in (levels, 4, 6, 3, levels // 2, 5)]
    coded = [draw(count) for count in (5, 8, 3, 12)]
    counts = random.poisson(3, (2, rows))
    real = random.normal(size=(5, rows))
    risk = (
        0.7 * effect(text[0])
        + effect(text[1], coded[0])
        + 0.7 * effect(text[2], coded[2])
        + 0.5 * effect(coded[1])
        + effect(text[3]) * real[0]
        + 1.5 * ((counts[0] > 3) & (real[1] > 0))
        + 0.6 * real[2]
        + random.normal(0, 0.45, rows)
    )
    table = pd.DataFrame(
        {f"text{i}": [f"level{code}" for code in codes] for i, codes in enumerate(text)}
        | {f"code{i}": pd.array(codes, dtype="Int64") for i, codes in enumerate(coded)}
        | {f"count{i}": pd.array(values, dtype="Int64") for i, values in enumerate(counts)}
        | {f"real{i}": values.round(4) for i, values in enumerate(real)}
    )
    return table.mask(random.random(table.shape) < missing), rarest(risk, ratio)


GENERATED = {
    "large": lambda: fraud(284_807, seed=1),
    "large-x10": lambda: fraud(2_848_070, seed=2),
    "tall": lambda: smooth(60_000, 5, ratio=100, seed=3),
    "wide": lambda: smooth(600, 400, ratio=9, seed=4),
    "wide-x10": lambda: smooth(600, 4_000, ratio=9, seed=4),
    "mixed-5": lambda: mixed(2_000, ratio=5, levels=8, missing=0.05, seed=5),
    "mixed-12": lambda: mixed(3_000, ratio=12, levels=40, missing=0, seed=6),
    "mixed-25": lambda: mixed(5_000, ratio=25, levels=12, missing=0.1, seed=7),
    "mixed-50": lambda: mixed(8_000, ratio=50, levels=24, missing=0.02, seed=8),
    "mixed-86": lambda: mixed(10_000, ratio=86, levels=10, missing=0.03, seed=9),
}
