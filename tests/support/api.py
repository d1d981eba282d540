"""A script that reads the API."""

from rookready.base.access.permissions import Role
from rookready.core.accounts.service import find_account
from rookready.features.api.tokens import make_token
from rookready.features.onboarding.service import admit_account
from tests.support.visitor import PASSWORD, Visitor


def token_for(kit, email):
    return make_token(kit.actor, find_account(email), "A script")


def script_of(kit, role, name=None):
    """`name` is the member that its account is, or a guardian's child."""
    name = name or f"The {role.title()}"
    email = f"{role}.{name.lower().replace(' ', '.')}@{kit.club.slug}.example.org"
    admit_account(kit.actor, email, PASSWORD, Role(role), name)
    script = Script(kit, token_for(kit, email))
    script.account = find_account(email)
    return script


class Script(Visitor):
    def __init__(self, kit, secret):
        super().__init__(kit.app, f"/api/v1{kit.url}")
        self.secret = secret

    def open(self, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.secret}"} | (headers or {})
        return super().open(path.removeprefix("http://localhost"), headers=headers, **options)

    def read(self, path):
        reply = self.get(path)
        assert reply.status_code == 200, (path, reply.text)
        return reply.json

    def items(self, path):
        """A whole list, however many pages it has."""
        items = []
        while path:
            page = self.read(path)
            items += page["items"]
            path = page["next"]
        return items

    def crawl(self):
        """Every address of the club that the API has, with every id that its lists give, whatever it answers."""
        lists = {
            "member_id": self.items("members") + self.items("members?show=former"),
            "event_id": self.items("events"),
            "game_id": self.items("games"),
            "competition_id": self.items("competitions"),
        }
        values = {key: [item["id"] for item in items] for key, items in lists.items()}
        values["system"] = [item["system"] for item in self.items("ratings")]
        paths = []
        for path in self.read("/api/v1/openapi.json")["paths"]:
            filled = [path.replace("/api/v1/clubs/{slug}", self.club_url)]
            for key, choices in values.items():
                if f"{{{key}}}" in path:
                    filled = [each.replace(f"{{{key}}}", str(value)) for each in filled for value in choices]
            paths += filled
        assert not [path for path in paths if "{" in path]
        paths += [f"ratings/{system}?details=true" for system in values["system"]]
        replies = [self.get(path) for path in paths]
        assert {reply.status_code for reply in replies} <= {200, 403}
        return replies
