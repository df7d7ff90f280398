"""Times pandas' rolling windows on the card transactions: python rolling.py CSV

For each customer and terminal it makes the count and the amount against its mean over 1, 7 and 30 days, and the time
since the last row. It prints the least CPU seconds of three runs.
"""

import sys
import time

import pandas as pd

table = pd.read_csv(sys.argv[1], parse_dates=["TX_DATETIME"])


def history():
    columns = {}
    for entity in ["CUSTOMER_ID", "TERMINAL_ID"]:
        ordered = table.sort_values(entity, kind="stable")
        groups = ordered.set_index("TX_DATETIME").groupby(entity)["TX_AMOUNT"]
        for window in ["1D", "7D", "30D"]:
            rolling = groups.rolling(window, closed="left")
            columns[entity, window, "count"] = pd.Series(rolling.count().to_numpy(), ordered.index)
            columns[entity, window, "ratio"] = ordered["TX_AMOUNT"] / rolling.mean().to_numpy()
        columns[entity, "", "since"] = table.groupby(entity)["TX_DATETIME"].diff()
    return pd.DataFrame(columns, table.index)


def timed():
    start = time.process_time()
    history()
    return time.process_time() - start


print(min(timed() for _ in range(3)))
