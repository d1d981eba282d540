import pytest

from rookready.features.transfer import saving


@pytest.fixture
def admin(kit):
    return kit.signed_in("admin")


@pytest.fixture
def as_a_job(monkeypatch):
    monkeypatch.setattr(saving, "MOST_BYTES_SAVED_AT_ONCE", 10)
