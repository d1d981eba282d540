"""Which tests the default run and the PostgreSQL run leave to the full run on SQLite."""

import re

from tests.support.statements import covering

#: A null, a number too large for a column, a long text, or the first or last year.
_HARD_FOR_A_DATABASE = re.compile(r"\\x00|\d{10}|(\w)\1{39}|\b(0001|9999)\b")
#: An object's address differs from worker to worker, and the workers must all choose the same tests.
_ADDRESS = re.compile(r"0x[0-9a-fA-F]+")


def mark_later_cases_slow(items):
    """Cases that use no database are quick enough to run every time."""
    quick = [item for item in items if _uses_a_database(item) and not item.get_closest_marker("slow")]
    for item in _later_cases(quick):
        item.add_marker("slow")


def for_postgresql(items, statements_folder):
    """With a record of their statements, it leaves out the tests that would only repeat what others send."""
    candidates = [item for item in items if _may_depend_on_the_database(item)]
    if statements_folder is None:
        return candidates
    marked = [item for item in candidates if item.get_closest_marker("both_databases")]
    needed = (set(marked) - _later_cases(marked)) | set(filter(_has_a_hard_value, candidates))
    chosen = covering(_ids(candidates), _ids(needed), statements_folder)
    return [item for item in candidates if item.nodeid in chosen]


def _later_cases(items):
    """The cases of each parametrized test that follow its first."""
    seen, later = set(), set()
    for item in items:
        test = item.nodeid.partition("[")[0]
        if test in seen and not item.get_closest_marker("every_case"):
            later.add(item)
        seen.add(test)
    return later


def _ids(items):
    return [item.nodeid for item in items]


def _uses_a_database(item):
    return "empty_database" in item.fixturenames or "app" in item.fixturenames


def _may_depend_on_the_database(item):
    chooses_its_own = "postgresql" in item.fixturenames
    return _uses_a_database(item) and not chooses_its_own and not item.get_closest_marker("one_database")


def _has_a_hard_value(item):
    return hasattr(item, "callspec") and is_hard_for_a_database(item.callspec.params)


def is_hard_for_a_database(values):
    return bool(_HARD_FOR_A_DATABASE.search(_ADDRESS.sub("", repr(values))))
