"""Two clubs with one of everything and a visitor in every role, for trying every route."""

import io
import shutil
from dataclasses import dataclass, field

from rookready.base.config import Config
from rookready.core.accounts.resets import open_reset
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.identity.guest_links import link_guest
from rookready.core.identity.merging import merge_members
from rookready.core.identity.models import GuestLink
from rookready.core.jobs.queue import job_queue
from rookready.core.jobs.service import start_job
from rookready.core.members.links import invite, open_invitations
from rookready.core.members.service import edit_member
from rookready.core.ratings.cache import ReplayCache
from rookready.features.hall.set_up import set_public
from rookready.features.public.logo import clean_logo
from rookready.features.public.service import set_logo
from rookready.features.server.backup.automatic import back_up_now
from rookready.features.sign_in.addresses import ask_for_change
from rookready.features.transfer.drafts import start_draft
from tests.base.routes.allowed import ALLOWED, ANYONE
from tests.base.routes.season_and_week import fill_season_and_week
from tests.support.api import token_for
from tests.support.databases import Checkpoint
from tests.support.kit import ClubKit
from tests.support.public_site import open_site, picture_file
from tests.support.visitor import Visitor

GAMES = b"date,white,black,result\n2025-02-04,Bo,Di,1-0"


@dataclass
class SavedWorld:
    """What is built once. Each test works on a copy of the installation."""

    config: Config
    #: A value for each argument that a route has, from the visitors' club and from the other one.
    values: dict
    other_values: dict
    #: Each visitor's cookie and CSRF token.
    sessions: dict
    #: The API token of each visitor who has an account.
    tokens: dict
    #: What each form holds when it is opened, by URL. A form is read when it is first needed.
    forms: dict = field(default_factory=dict)


def build_world(app, config):
    north, south = ClubKit(app, "north"), ClubKit(app, "south")
    visitors = {role: north.signed_in(role) for role in ("admin", "coach", "director", "member")}
    visitors["guardian"] = north.signed_in("guardian", "Kim Young")
    visitors["outsider"] = south.signed_in("admin")
    visitors["signed out"] = Visitor(app)
    south.signed_in("guardian", "Kim Young")
    sessions = {}
    for who, visitor in visitors.items():
        token = visitor.token  # asking for it changes the cookie
        sessions[who] = visitor.client.get_cookie("rookready").value, token
    tokens = {
        who: token_for(south if who == "outsider" else north, visitor.email)
        for who, visitor in visitors.items()
        if who != "signed out"
    }
    saved = SavedWorld(config, _fill(north), _fill(south), sessions, tokens)
    back_up_now()
    job_queue().huey.storage.close()  # a database can't be copied while it is in use
    return saved


def _linked_guest(kit):
    guest = kit.event("2025-01-02", ("guest Hal", "Di", "1-0")).games[0].white
    link_guest(kit.actor, [guest], None)
    return kit.all(GuestLink)[0]


def _fill(kit):
    """Gives a club one of everything, and returns a value for each argument that a route has."""
    kit.enable("elo")
    kit.enable("federation", systems=["uscf", "fide"])
    child = kit.member("Kim Young")
    edit_member(kit.actor, child, parent_name="Pat Young")
    kit.event("2025-01-07", ("Kim Young", "Bo", "1-0"))
    event = kit.event("2025-01-14", ("guest Gil", "Di", "1-0"), ("Kim Young", "Bo", "0-1"), complete=False)
    set_public(kit.actor, event, True)
    values = {
        "link": event.public_token,
        "reset": open_reset(child.guardians[0].email)[1],
        "address_token": ask_for_change(child.guardians[0], "moving@example.org"),
        "number": 1,
        "backup_number": 1,
        "paper": "pairings",
        "slug": kit.club.slug,
        "token": invite(kit.actor, child, as_guardian=True),
        "member_id": child.id,
        "account_id": child.guardians[0].id,
        "other_account_id": kit.member("The Admin").account.id,
        "invitation_id": open_invitations(child)[0].id,
        "correction_id": kit.correct("Kim Young", 1300, "2025-01-08").id,
        "event_id": event.id,
        "section_id": event.sections[0].id,
        "entry_id": event.sections[0].entries[0].id,
        "other_entry_id": event.sections[0].entries[2].id,
        "round_id": event.rounds[0].id,
        "game_id": event.games[1].id,
        "field_id": save_field(kit.actor, None, FieldDetails("School")).id,
        "duplicate_id": kit.member("Kim Yong").id,
        "merge_id": merge_members(kit.actor, kit.member("Bo"), kit.member("Bodil")).id,
        "guest_link_id": _linked_guest(kit).id,
        "import_id": kit.import_members("name\nCy").import_id,
        "draft": start_draft(kit.actor, "games", [("games.csv", io.BytesIO(GAMES))]).token,
        "extension": "xlsx",
        "system": "elo",
        "name": "elo",
        "page": "overview",
        "job_id": start_job(kit.actor, "federation", "sync", "Updating", {}),
        "kind": "tournament",
        "filename": "app.js",
    }
    values |= fill_season_and_week(kit, event, child)
    open_site(kit)
    set_logo(kit.actor, clean_logo(picture_file()))
    return values


@dataclass(frozen=True)
class Route:
    endpoint: str
    method: str
    url: str
    arguments: frozenset
    #: Whether the same URL shows a form and takes it.
    has_form: bool

    @property
    def allowed(self):
        return ALLOWED[self.endpoint]

    @property
    def is_api(self):
        return self.url.startswith("/api/")

    @property
    def usual_visitor(self):
        return "signed out" if self.allowed == ANYONE else min(self.allowed)


class World:
    """Every request finds the world as it was built, whatever an earlier one changed."""

    def __init__(self, app, saved):
        self.app, self.values, self.other_values = app, saved.values, saved.other_values
        self._saved, self._checkpoint = saved, Checkpoint()

    def routes(self, method=None, values=None):
        for rule in self.app.url_map.iter_rules():
            chosen = dict(values or self.values)
            if "page" in rule.arguments or rule.endpoint.startswith("event_plugins."):
                chosen["name"] = "federation"  # Elo has no pages of its own
            url = rule.build({key: chosen[key] for key in rule.arguments})[1]
            has_form = {"GET", "POST"} <= rule.methods
            for each in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                if method in (None, each):
                    yield Route(rule.endpoint, each, url, frozenset(rule.arguments), has_form)

    def visitor(self, who):
        visitor = Visitor(self.app, "/clubs/north")
        visitor.client.set_cookie("rookready", self._saved.sessions[who][0])
        return visitor

    def form_values(self, route):
        """What the route's form would send if it were submitted untouched, but for the CSRF token."""
        if route.url not in self._saved.forms:
            values = self.visitor(route.usual_visitor).get(route.url).form_values
            values.pop("csrf_token", None)
            self._saved.forms[route.url] = values
        return dict(self._saved.forms[route.url])

    def request(self, who, route, data=None, **options):
        if route.is_api:
            # An admin's cookie goes along, to show that only the token counts.
            token = self._saved.tokens.get(who)
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            return self.visitor("admin").get(route.url, headers=headers, **options)
        if route.method == "GET":
            return self.visitor(who).get(route.url, **options)
        data = {"csrf_token": self._saved.sessions[who][1], **(data or {})}
        page = self.visitor(who).open(route.url, method="POST", data=data, **options)
        may_count_as_a_guess = any("password" in name for name in data)
        if page.status_code < 400 or may_count_as_a_guess:
            self._go_back()
        return page

    def _go_back(self):
        self._checkpoint.go_back()
        self.app.extensions["rookready.replays"] = ReplayCache()  # the revision has just gone back
        uploads = self._saved.config.data_dir / "uploads"
        shutil.copytree(uploads, self.app.config["DATA_DIR"] / "uploads", dirs_exist_ok=True)
