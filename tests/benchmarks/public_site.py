"""200 visitors poll the public tables of `rookready serve` while results come in. It takes under a minute:

uv run python -m tests.benchmarks.public_site

It exits with 1 if there is an error, a table goes stale, or the 95th percentile is over 100 ms.
"""

import os
import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import median, quantiles

from rookready.base.database import db, utc_now
from rookready.core.clubs.actions import club_transaction
from rookready.core.members.models import Member
from rookready.core.members.public.models import RatingConsent
from tests.benchmarks.clubs import Size, generated_club, report
from tests.benchmarks.live import PLAYERS, Director
from tests.support.competitions import competition
from tests.support.public_site import open_site
from tests.support.public_tables import open_ratings
from tests.support.servers import Phone, serve

CLUB = Size(games=6_000, members=150)
VISITORS, SECONDS, TARGET_MS = 200, 30, 100
SECONDS_BETWEEN_RESULTS = 1


class Visitor:
    """Polls as a browser does: over one connection, and with the ETag of the table that it has."""

    def __init__(self, address, path):
        self.connection = HTTPConnection(address.removeprefix("http://"), timeout=10)
        self.path, self.headers, self.table = path, {"HX-Request": "true"}, None
        self.times, self.errors = [], []

    def poll(self):
        self.connection.request("GET", self.path, headers=self.headers)
        response = self.connection.getresponse()
        body = response.read()
        if response.status == 200 and b"<table" in body:
            self.table, self.headers["If-None-Match"] = body, response.headers["ETag"]
        elif response.status != 304:
            raise HTTPException(f"{self.path} gave {response.status} and no table")

    def keep_polling(self, first, interval, end):
        """A poll is timed from when it was due, so a slow answer can't hide the delay of the next."""
        due = first
        while due < end:
            time.sleep(max(0, due - time.monotonic()))
            try:
                self.poll()
            except (OSError, HTTPException) as error:
                self.errors.append(error)
                self.connection.close()
            self.times.append((time.monotonic() - due) * 1000)
            due += interval


def publish(kit, event):
    """Gives the tables' paths, each as often as its share of ten visitors."""
    today = kit.club.today()
    season = {"first_day": today - timedelta(weeks=30), "last_day": today + timedelta(weeks=10)}
    keizer, series = (competition(kit, kind, **season) for kind in ("keizer", "series"))
    kit.signed_in("guardian", "Player No1")
    parent = kit.member("Player No1").guardians[0]
    with club_transaction(kit.club):
        for member in kit.all(Member):
            member.guardians = [parent]
            db.session.add(
                RatingConsent(
                    member_id=member.id, given_at=utc_now(), by_guardian=True, given_by_id=parent.id
                )
            )
    open_ratings(kit)
    open_site(kit)
    tonight = f"results/{event.id}"
    paths = [tonight] * 3 + [f"{tonight}?show=games"] * 2 + [f"{tonight}?show=crosstable", f"embed/{tonight}"]
    paths += [f"competitions/{keizer.id}", f"embed/competitions/{series.id}", "ratings"]
    return [f"/site/north/{path}" for path in paths]


def cpu_ms(server):
    """All the server's threads together, on Linux."""
    tasks = Path(f"/proc/{server.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e6


def report_costs(server, address, director, paths):
    visitors = [Visitor(address, path) for path in paths]
    costs = {path: [] for path in paths}
    for _ in range(3):
        director.enter_result()
        for visitor in visitors:
            before = cpu_ms(server)
            visitor.poll()
            costs[visitor.path].append(cpu_ms(server) - before)
    for path, times in costs.items():
        report(f"{path.removeprefix('/site/north/')} after a result", f"{median(times):.0f} ms of CPU")
    before = cpu_ms(server)
    for _ in range(100):
        visitors[0].poll()
    report("a poll when nothing has changed", f"{(cpu_ms(server) - before) / 100:.1f} ms of CPU")


def poll_while_results_come_in(visitors, intervals, director):
    began, chance = time.monotonic() + 0.5, random.Random(1)
    with ThreadPoolExecutor(len(visitors)) as pool:
        polling = []
        for visitor in visitors:
            interval = intervals[visitor.path]
            first = began + chance.uniform(0, interval)
            polling.append(pool.submit(visitor.keep_polling, first, interval, began + SECONDS))
        for second in range(0, SECONDS, SECONDS_BETWEEN_RESULTS):
            time.sleep(max(0, began + second - time.monotonic()))
            director.enter_result()
        for each in polling:
            each.result()


def count_stale(visitors, address):
    """After one more poll, everyone must have the table that is rendered for an address that nobody has asked for."""
    fresh = {}
    for path in {visitor.path for visitor in visitors}:
        # A round that there isn't stands for the latest, under a key that no cache has.
        newcomer = Visitor(address, path + ("&" if "?" in path else "?") + "round=999")
        newcomer.poll()
        fresh[path] = cells(newcomer.table)
    for visitor in visitors:
        visitor.poll()
    return len([visitor for visitor in visitors if cells(visitor.table) != fresh[visitor.path]])


def cells(table):
    return re.findall(rb"<tbody>.*?</tbody>", table, re.DOTALL)


def main():
    print(f"{CLUB.games:,} games, {CLUB.members} members, {PLAYERS} playing tonight", flush=True)
    with generated_club(CLUB) as kit:
        email = kit.signed_in("admin").email
        with serve() as (server, address):
            director = Director(kit, Phone(address, email))
            paths = publish(kit, director.hall.event)
            pages = {path: director.phone.get(path).text for path in paths}
            intervals = {path: int(re.search(r'"every (\d+)s"', page)[1]) for path, page in pages.items()}
            report_costs(server, address, director, list(pages))
            visitors = [Visitor(address, paths[number % len(paths)]) for number in range(VISITORS)]
            for visitor in visitors:
                visitor.poll()
            before = cpu_ms(server)
            poll_while_results_come_in(visitors, intervals, director)
            load = (cpu_ms(server) - before) / (SECONDS * 1000)
            stale = count_stale(visitors, address)
    times = [each for visitor in visitors for each in visitor.times]
    errors = [each for visitor in visitors for each in visitor.errors]
    p95 = quantiles(times, n=20)[-1]
    report(f"{VISITORS} visitors", f"{len(times):,} polls, {len(errors)} errors, {stale} stale tables")
    report(
        "a poll", f"median {median(times):.0f} ms, 95th percentile {p95:.0f} ms, slowest {max(times):.0f} ms"
    )
    report(
        "the server used", f"{load:.0%} of one core; the machine's load average is {os.getloadavg()[0]:.1f}"
    )
    for error in errors[:5]:
        print(repr(error))
    return 1 if errors or stale or p95 > TARGET_MS else 0


if __name__ == "__main__":
    sys.exit(main())
