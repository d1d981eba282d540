import pytest

from tests.support.joining import open_joining


@pytest.fixture
def link(kit):
    return open_joining(kit)


@pytest.fixture
def admin(kit):
    return kit.signed_in("admin")
