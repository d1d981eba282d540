from datetime import date

from flask import Flask
from flask_babel import Babel, force_locale

from rookready.core.ratings.start_sources import outside_source, worded_source


def test_a_source_is_kept_in_one_form_and_dated_for_each_reader():
    app = Flask(__name__)
    Babel(app)
    with app.app_context(), force_locale("de"):
        source = outside_source("FIDE standard rating", date(2025, 3, 1))
        assert "1. März 2025" in worded_source(source)
    assert source == worded_source(source) == "the FIDE standard rating of 1 Mar 2025"
