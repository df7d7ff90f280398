"""pandas beside EvenKeel's readers and writers.

make FOLDER           writes one table of numbers in every format, and a table of awkward cells
read FILE             prints the seconds that pandas takes to read it
check INPUT OUTPUT    prints whether pandas finds the input's cells in the output
"""
import json
import sys
import time
from pathlib import Path

import numpy as np
import openpyxl  # noqa: F401. Imported here so that loading it is not timed.
import pandas as pd
import pyarrow.parquet  # noqa: F401

ROWS, WORKBOOK_ROWS, COLUMNS = 284_807, 20_000, 30


def read(path):
    if path.endswith(".parquet"):
        return pd.read_parquet(path)
    return pd.read_excel(path) if path.endswith(".xlsx") else pd.read_csv(path)


def make(folder):
    folder, random = Path(folder), np.random.default_rng(1)
    numbers = pd.DataFrame(random.normal(size=(ROWS, COLUMNS - 1)).round(6)).add_prefix("v")
    numbers["class"] = (numbers.v0 + random.normal(size=ROWS) > 3.5).astype(int)
    numbers.to_parquet(folder / "numbers.parquet")
    numbers.to_csv(folder / "numbers.csv", index=False)
    numbers.to_csv(folder / "numbers.csv.gz", index=False, compression={"method": "gzip", "compresslevel": 1})
    numbers.head(WORKBOOK_ROWS).to_excel(folder / "numbers.xlsx", index=False)
    for copies in (1, 4):
        pd.concat([numbers] * copies).to_parquet(folder / f"groups-{copies}.parquet", index=False, row_group_size=50_000)

    rows = 500
    mixed = numbers.head(rows).assign(
        account=2**62 + np.arange(rows),
        postcode=[f"{code:05}" for code in range(rows)],
        remark=random.choice(["=1+1", "+49 30 1234", "Köln, \"Süd\"", "two\nlines"], rows),
        opened=pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 10**7, rows), unit="s"),
        active=random.random(rows) < 0.5,
        balance=np.where(random.random(rows) < 0.1, np.nan, random.normal(size=rows)),
    )
    mixed.to_parquet(folder / "mixed.parquet")
    mixed.to_csv(folder / "mixed.csv", index=False)


def check(source, output):
    """Long identifiers may come back as text, and CSV guards formulas with an apostrophe."""
    expected = pd.read_parquet(source)
    text = {"account": str, "postcode": str}
    if output.endswith(".parquet"):
        found = pd.read_parquet(output)
    elif output.endswith(".xlsx"):
        found = pd.read_excel(output, dtype=text)
    else:
        found = pd.read_csv(output, dtype=text, parse_dates=["opened"], date_format="ISO8601")
        found["opened"] = found.opened.dt.tz_localize(None)
        found["remark"] = found.remark.str.removeprefix("'")
    found["account"] = found.account.astype("int64")
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_dtype=False, rtol=1e-14)
    assert found.account.equals(expected.account)
    return {"equal": True}


def timed_read(path):
    start = time.perf_counter()
    read(path)
    return {"seconds": time.perf_counter() - start}


if __name__ == "__main__":
    print(json.dumps({"make": make, "read": timed_read, "check": check}[sys.argv[1]](*sys.argv[2:])))
