"""Runs a page's Python example in a folder, and prints each row's probability and prediction as JSON."""
import json
import os
import re
import sys
from pathlib import Path

page, folder = sys.argv[1:]
[example] = re.findall(r"```python\n(.*?)```", Path(page).read_text(encoding="utf-8"), re.DOTALL)
os.chdir(folder)
names = {}
exec(example, names)
print(json.dumps(list(zip(names["probability"][:, 0].tolist(), names["prediction"][:, 0].tolist()))))
