"""Someone with a browser that has no JavaScript. CSRF protection stays on."""

import contextvars
import io
import re
from functools import cache, cached_property
from urllib.parse import urldefrag

from bs4 import BeautifulSoup
from flask import Response
from lxml import etree
from lxml.cssselect import CSSSelector
from python_calamine import CalamineWorkbook
from werkzeug.test import TestResponse

from rookready.base.database import db
from rookready.core.accounts import logins
from rookready.core.accounts.service import find_account

PASSWORD = "correct horse battery"

_TOKEN = re.compile(rb'name="csrf_token" value="([^"]+)"')
_SHOWN_TEXT = etree.XPath(".//text()[not(ancestor::script or ancestor::style or ancestor::template)]")
_compiled_selector = cache(CSSSelector)


def csrf_token_in(content):
    """None if these bytes have no form."""
    found = _TOKEN.search(content)
    return found[1].decode() if found else None


def _words(element):
    return " ".join(" ".join(_SHOWN_TEXT(element)).split())


class Page(TestResponse):
    @cached_property
    def text(self):
        """For a workbook, its cells."""
        if "spreadsheet" not in self.mimetype:
            return self.get_data(as_text=True)
        return "\n".join(",".join(map(str, row)) for rows in self.sheets.values() for row in rows)

    @property
    def sheets(self):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(self.data))
        return {name: workbook.get_sheet_by_name(name).to_python() for name in workbook.sheet_names}

    @cached_property
    def soup(self):
        """For walking about in the page. `select` and `texts` are ten times as quick."""
        return BeautifulSoup(self.text, "html.parser")

    @cached_property
    def _root(self):
        root = etree.HTML(self.text)
        return etree.Element("html") if root is None else root

    def select(self, selector):
        """The lxml elements that a CSS selector finds."""
        return _compiled_selector(selector)(self._root)

    @property
    def words(self):
        return _words(self._root)

    def texts(self, selector):
        return [_words(element) for element in self.select(selector)]

    def error_beside(self, field):
        return " ".join(self.texts(f"#{field}-error"))

    @property
    def form_values(self):
        """What the page's main form would send if it were submitted untouched."""
        values = {}
        for field in self.select("form.form input[name], form.form select[name]"):
            name = field.get("name")
            if field.tag == "select":
                options = field.findall(".//option[@selected]") or field.findall(".//option")
                if options:  # a browser sends nothing for an empty list
                    values[name] = options[0].attrib["value"]
            elif field.get("type") not in ("checkbox", "radio"):
                values[name] = field.get("value", "")
            elif "checked" in field.attrib:
                values.setdefault(name, []).append(field.attrib["value"])
        for field in self.select("form.form textarea[name]"):
            values[field.get("name")] = (field.text or "").strip()
        return values


class Visitor:
    def __init__(self, app, club_url=""):
        self.client, self.club_url = app.test_client(), club_url
        self._page = self._token = None
        self.client.response_wrapper = Page

    def open(self, path, htmx=False, headers=None, **options):
        """A path without a leading slash is inside the club."""
        url = path if path.startswith("/") else f"{self.club_url}/{path}"
        headers = (headers or {}) | ({"HX-Request": "true"} if htmx else {})
        # An empty context keeps the request from sharing the test's session and login.
        page = contextvars.Context().run(self.client.open, url, headers=headers, **options)
        db.session.rollback()
        self._page = page
        return page

    def get(self, path, **options):
        return self.open(path, **options)

    @property
    def token(self):
        """From the page that is open, or else from one that always has a form."""
        if self._token is None and self._page is not None:
            self._token = csrf_token_in(self._page.data)
        if self._token is None:
            self._token = self.get("/account", follow_redirects=True).form_values["csrf_token"]
        return self._token

    def post(self, path, data=None, **options):
        return self.open(path, method="POST", data={"csrf_token": self.token, **(data or {})}, **options)

    def submit(self, path, /, follow=True, **changes):
        """Open a form, change some fields and send it. None unticks a box."""
        values = self.get(path).form_values | changes
        data = {key: value for key, value in values.items() if value is not None}
        page = self.open(path, method="POST", data=data, follow_redirects=follow)
        self._token = None  # signing in gives a new one
        return page

    def sign_in(self, email, password=PASSWORD, path="/login"):
        self.email = email
        return self.submit(path, follow=False, email=email, password=password)

    def start_signed_in(self, email):
        """As after `sign_in`, without the two requests that the form takes."""

        def cookies_of_signing_in():
            app = self.client.application
            with app.test_request_context():
                logins.sign_in(find_account(email))
                return app.process_response(Response()).headers.getlist("Set-Cookie")

        self.email = email
        for header in contextvars.Context().run(cookies_of_signing_in):
            self.client.set_cookie(*header.partition(";")[0].split("=", 1))
        db.session.rollback()

    def crawl(self, kind_of=str):
        """Every page of the club that links lead to, or the first of each `kind_of(url)`. Each must open."""
        pages, waiting = {}, [f"{self.club_url}/"]
        while waiting:
            url = waiting.pop(0)
            if kind_of(url) not in pages:
                page = pages[kind_of(url)] = self.get(url)
                assert page.status_code == 200 or "That file can't be made just now" in page.text, url
                waiting += [urldefrag(link.get("href")).url for link in page.select("a[href^='/clubs/']")]
        return list(pages.values())


def without_query(url):
    """For `crawl`, where one page at each address is enough."""
    return url.partition("?")[0]
