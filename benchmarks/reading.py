"""Time and memory to read and prepare tables, and to refuse oversized ones under a memory cap.

python -m benchmarks.reading
"""

import gzip
import multiprocessing
import resource
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.csv

from benchmarks.shared import SHARED
from onboarding.metadata import Metadata, load_metadata
from onboarding.reading.reader import read_cells
from onboarding.tables import build_table
from tools.refusal import Refusal

MEMORY_CAP = 3 * 2**30
OFFERS = Metadata(action="offer", outcome="bought")


def write_customers(path: Path, rows: int) -> None:
    random = np.random.default_rng(0)
    columns = {
        "id": [f"C{row:08}" for row in range(rows)],
        "offer": pa.array(["none", "credit", "phone"]).take(random.integers(0, 3, rows)),
        "bought": random.integers(0, 2, rows),
        "joined": np.datetime64("2023-01-01") + random.integers(0, 700, rows),
        "spend": [f"${amount:,.2f}" for amount in random.lognormal(6, 1, rows)],
    }
    columns |= {f"measure{at}": random.normal(size=rows).round(5) for at in range(25)}
    columns |= {f"count{at}": random.integers(0, 90, rows) for at in range(10)}
    for at, size in enumerate([5, 25, 125, 625, 3125] * 2):
        levels = pa.array([f"level{level}" for level in range(size)])
        columns[f"kind{at}"] = levels.take(random.integers(0, size, rows))
    pyarrow.csv.write_csv(pa.table(columns), path)


def write_oversized(folder: Path) -> None:
    with (folder / "1.1 GB.csv").open("wb") as file:
        file.truncate(1_100_000_000)
    (folder / "5 GB unpacked.csv.gz").write_bytes(gzip.compress(b"1,2\n" * 2_500_000) * 500)
    (folder / "50 million rows.csv").write_bytes(b"a,b\n" + b"1,2\n" * 50_000_000)
    (folder / "100,000 columns.csv").write_text(("ab," * 99_999 + "ab\n") * 3)
    (folder / "one 100 MB line.csv").write_text("a,b\n1," + "x" * 100_000_000)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(folder / "a cell at XFD1048576.xlsx")
    packed = folder / "1.1 GB unpacked.xlsx"
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(110):
            part.write(bytes(10_000_000))


def measure(path: Path, metadata: Metadata, cap: int | None = None) -> str:
    if cap:
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
    wall, cpu = time.perf_counter(), time.process_time()
    try:
        result = f"{len(build_table(read_cells(path), metadata).table.frame):,} rows"
    except Refusal as refusal:
        result = str(refusal).partition("” ")[2].partition(". ")[0]
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"| {path.name} | {result} | {wall:.2f} | {cpu:.2f} | {peak:,.0f} |"


def main() -> None:
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    print("| File | Result | Seconds | CPU seconds | Peak MB |\n|---|---|---|---|---|")
    with fresh, TemporaryDirectory() as tables, TemporaryDirectory() as oversized:
        bank = load_metadata(SHARED / "data/bank.yml")
        print(fresh.submit(measure, bank.path, bank).result())
        for rows in (100_000, 1_000_000):
            path = Path(tables, f"{rows:,} by 50.csv")
            fresh.submit(write_customers, path, rows).result()
            print(fresh.submit(measure, path, OFFERS).result())
        fresh.submit(write_oversized, Path(oversized)).result()
        for path in sorted(Path(oversized).iterdir()):
            print(fresh.submit(measure, path, OFFERS, MEMORY_CAP).result())


if __name__ == "__main__":
    main()
