"""A club's own words are asked about once, and remembered."""

import pytest
from sqlalchemy import select

from rookready.base.database import db
from rookready.core.events.models import Game
from rookready.core.identity.erasing import erase_member
from rookready.features.transfer.importing.remembered_words import remembered_words
from rookready.sdk import Refusal
from tests.features.transfer.test_import_pages import upload


def games_on(day, *lines):
    return "date,white,black,result\n" + "".join(f"2025-01-{day:02},{line}\n" for line in lines)


def results():
    return list(db.session.scalars(select(Game.result).order_by(Game.id)))


def test_the_page_asks_once_for_each_word_and_an_admin_can_forget_one(kit):
    admin = kit.signed_in("admin")
    content = games_on(7, "Al,Bo,<dflt>", "Cy,Di,<DFLT>", "Ed,Flo,later", "Gus,Sits Out,1-0")
    url = upload(admin, "games", content).location
    assert admin.get(url).texts("label[for^=meaning-] strong") == ["<dflt>", "later"]
    admin.submit(url, word=["<dflt>", "later", "sits out"], meaning=["-/+", "", "bye"])
    page = admin.submit(url, word=["later"], meaning=["skip"])
    assert "3 results read" in page.words
    admin.submit(url, next="yes")
    admin.post(f"{url}/save")
    assert sorted(results()) == ["-/+", "-/+", "bye 1"]

    again = upload(admin, "games", games_on(14, "Bo,Al,<Dflt>")).location
    assert "Read as in an earlier import: “<Dflt>” as -/+." in admin.get(again).words
    assert admin.get("imports/words").texts(".what strong") == ["<dflt>", "later", "sits out"]
    admin.post("imports/words/forget", {"word": "<dflt>"})
    assert admin.get(again).texts("label[for^=meaning-] strong") == ["<Dflt>"]


def test_a_word_can_be_overridden_and_goes_with_an_undoing_or_an_erasure(kit):
    first = kit.import_games(games_on(7, "Al,Bo,adj", "Cy,Di,1"), words={"adj": "draw", "1": "0-1"})
    assert remembered_words(kit.club) == {"adj": "draw"}
    second = kit.import_games(games_on(14, "Al,Cy,Adj"), words={"Adj": "1F-0F", "Zed Fox": "bye"})
    kit.import_games(games_on(21, "Al,Di,adj", "Bo,zed fox,1-0"))
    assert results() == ["1/2-1/2", "0-1", "+/-", "+/-", "bye 1"]

    erase_member(kit.actor, kit.member("Zed Fox"))
    assert remembered_words(kit.club) == {"Adj": "1F-0F"}
    kit.undo(second)
    assert remembered_words(kit.club) == {"adj": "draw"}
    kit.undo(first)
    with pytest.raises(Refusal, match="“adj” isn't a result"):
        kit.import_games(games_on(28, "Al,Bo,adj"))
