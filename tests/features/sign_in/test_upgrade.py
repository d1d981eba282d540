"""What the released version handed out keeps working after the upgrade."""

from datetime import timedelta

import pytest
from sqlalchemy import MetaData, create_engine, insert

from rookready.app import create_app
from rookready.base.config import Config
from rookready.base.database import db, utc_now
from rookready.base.schema import CORE, changing_schema, upgrade
from rookready.core.accounts.tokens import hash_token
from rookready.core.events.calendar_models import CalendarFeed
from tests.support.visitor import Visitor


@pytest.mark.slow
@pytest.mark.one_database
def test_a_sign_in_and_a_feeds_secret_survive(tmp_path):
    config = Config(tmp_path)
    token = f"secret.{hash_token('secret' + 'a hash')}"
    rows = {
        "accounts": {
            "email": "a@example.org",
            "name": "Ann",
            "password_hash": "a hash",
            "is_owner": False,
            "created_at": utc_now(),
        },
        "logins": {
            "token_hash": hash_token(token),
            "account_id": 1,
            "expires_at": utc_now() + timedelta(days=9),
        },
        "clubs": {
            "slug": "north",
            "name": "North",
            "time_zone": "UTC",
            "ratings_are_open": False,
            "revision": 0,
            "last_order": 0,
        },
        "calendar_feeds": {"club_id": 1, "account_id": 1, "token": "released"},
    }
    engine = create_engine(config.database())
    with changing_schema(engine) as connection:
        upgrade(connection, CORE, "0024")
        released = MetaData()
        released.reflect(connection, only=list(rows))
        for table, row in rows.items():
            connection.execute(insert(released.tables[table]).values(row))
    engine.dispose()

    with (app := create_app(config)).app_context():
        visitor = Visitor(app)
        with visitor.client.session_transaction() as cookie:
            cookie["_user_id"] = token
        assert "Signed in 3 weeks ago" in visitor.get("/account/devices").words
        assert db.session.get(CalendarFeed, 1).token_hash == hash_token("released")
        db.session.remove()
        db.engine.dispose()
