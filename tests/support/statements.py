"""A record of the SQL that each test sends to SQLite, from which the PostgreSQL run chooses its tests."""

import json
import os
import re
from collections import defaultdict

import pytest
from sqlalchemy import Engine, event

#: Statements are alike if they differ only in numbers, or in how many values or rows they list.
_REPEATS_AND_NUMBERS = re.compile(r"(?<=\?)(, \?)+|(?<=\))(, \([?, ]+\))+|\d+")


class StatementRecorder:
    """A pytest plugin. Each process writes a file of its own, with a line for each test."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self._file = folder / f"{os.getpid()}.jsonl"
        self._sent = []
        # The dialect's events cost less than the connection's, which slow every step of every statement.
        for name in ("do_execute", "do_executemany", "do_execute_no_params"):
            event.listen(Engine, name, self._note)

    def _note(self, _cursor, statement, *_):
        self._sent.append(statement)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        self._sent = []
        result = yield
        kinds = {_REPEATS_AND_NUMBERS.sub("", statement) for statement in set(self._sent)}
        with self._file.open("a") as file:
            print(json.dumps([item.nodeid, len(self._sent), list(kinds)]), file=file)
        return result


def covering(tests, chosen, folder):
    """`chosen`, and enough other `tests` to send every statement that any of them sent. All are node ids."""
    costs, sent = {}, {}
    for file in folder.glob("*.jsonl"):
        for line in file.read_text().splitlines():
            test, cost, statements = json.loads(line)
            costs[test], sent[test] = cost, set(statements)

    chosen = set(chosen) | {test for test in tests if test not in sent}
    covered = set().union(*(sent.get(test, ()) for test in chosen))
    senders = defaultdict(list)
    for test in tests:
        for statement in sent.get(test, ()):
            senders[statement].append(test)
    # The rarest come first, since the tests that they need also send many of the common ones.
    for statement in sorted(senders, key=lambda statement: (len(senders[statement]), statement)):
        if statement not in covered:
            cheapest = min(senders[statement], key=costs.get)
            chosen.add(cheapest)
            covered |= sent[cheapest]
    return chosen
