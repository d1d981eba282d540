"""Imports a generated FIDE list of two million lines, and compares that with merely unzipping and iterating it.

Run it with: uv run python -m tests.benchmarks.fide_list
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from statistics import median

from tests.support.federation_lists import fide_columns, fide_line, fide_text

LINES, MEMBERS_WITH_ID, MEMBERS_WITHOUT = 2_000_000, 250, 100
RUNS = 3
MOST_MEGABYTES, MOST_TIMES_SLOWER = 150, 4
# Buffered, which iterates lines much faster than the zip's own reader does, and so is the harder one to match.
BASELINE = """
import io, sys, zipfile
with zipfile.ZipFile(sys.argv[1]) as archive:
    for line in io.BufferedReader(archive.open("players_list_foa.txt")):
        pass
"""


def write_list(folder):
    dice, columns = random.Random(1), fide_columns()
    syllables = [start + vowel for start in "bdfghklmnprstvz" for vowel in "aeiou"]
    last_names, first_names = (
        ["".join(dice.choices(syllables, k=3)).title() for _ in range(count)] for count in (60_000, 3_000)
    )
    roster = {}
    with (
        zipfile.ZipFile(folder / "list.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("players_list_foa.txt", "w") as member,
    ):
        member.write(fide_text())
        for index in range(LINES):
            # Cubed, so that a few names are very common, as in the real list.
            last, first = (names[int(dice.random() ** 3 * len(names))] for names in (last_names, first_names))
            values = {
                "ID Number": 1_000_000 + index * 7,
                "Name": f"{last}, {first}",
                "Fed": "NOR",
                "Sex": "M",
            }
            values |= {
                "SRtng": dice.randrange(1400, 2400),
                "RRtng": 0,
                "BRtng": 0,
                "B-day": dice.randrange(1940, 2020),
            }
            member.write(fide_line(columns, values).encode())
            if index % 5000 == 0 and len(roster) < MEMBERS_WITH_ID + MEMBERS_WITHOUT:
                roster.setdefault(
                    f"{last},{first}", values["ID Number"] if len(roster) < MEMBERS_WITH_ID else ""
                )
    rows = (f"{name},{number}\n" for name, number in roster.items())
    (folder / "roster.csv").write_text("last name,first name,FIDE ID\n" + "".join(rows))


def measure(*command):
    """Seconds, peak megabytes and standard error of a whole process."""
    started = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(said)
    return (
        time.perf_counter() - started,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024),
        said,
    )


def main():
    rookready = Path(sys.executable).with_name("rookready")
    with tempfile.TemporaryDirectory() as name:
        folder, os.environ["ROOKREADY_DATA_DIR"] = Path(name), name
        os.environ.pop("ROOKREADY_DATABASE_URL", None)
        write_list(folder)
        measure(rookready, "club", "create", "c")
        measure(rookready, "plugin", "enable", "federation", "--club", "c")
        measure(rookready, "import", "members", folder / "roster.csv", "--club", "c")
        baselines, imports = [], []
        for run in range(1, RUNS + 1):
            baselines.append(measure(sys.executable, "-c", BASELINE, folder / "list.zip")[0])
            imports.append(
                measure(
                    rookready,
                    "federation",
                    "import",
                    "fide",
                    folder / "list.zip",
                    "--club",
                    "c",
                    "--date",
                    f"2025-0{run}-01",
                )
            )
    if (
        f"{MEMBERS_WITH_ID} members changed" not in imports[0][2]
        or imports[0][2].count("could be") != MEMBERS_WITHOUT
    ):
        sys.exit(f"The import didn't find everyone: {imports[0][2][:200]}")
    seconds, megabytes = median(run[0] for run in imports), max(run[1] for run in imports)
    ratio = seconds / median(baselines)
    print(f"Unzipping and iterating: {median(baselines):.2f} s")
    print(f"The import command: {seconds:.2f} s, {ratio:.1f} times as long (target {MOST_TIMES_SLOWER})")
    print(f"Its peak memory: {megabytes:.0f} MB (target {MOST_MEGABYTES})")
    sys.exit(ratio > MOST_TIMES_SLOWER or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
