"""What becomes of API tokens when a person is erased or asks for their data."""

from collections.abc import Iterable

from sqlalchemy import delete

from rookready.base.access.viewer import Viewer
from rookready.base.database import db
from rookready.base.sheets import Sheet
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.clubs.models import Club
from rookready.core.members.models import Member
from rookready.core.members.ownership import AccountDataOwner, UnmovedByMerges, registered
from rookready.core.members.traces import Traces
from rookready.features.api.models import MAX_TOKEN_NAME, ApiToken
from rookready.features.api.tokens import tokens_in


@registered
class ApiTokens(AccountDataOwner):
    columns = (ApiToken.account_id,)

    def release(self, club: Club, account: Account) -> None:
        theirs = (ApiToken.club_id == club.id) & (ApiToken.account_id == account.id)
        db.session.execute(delete(ApiToken).where(theirs))

    def keeps(self, account: Account) -> bool:
        return False


@registered
class TokenNames(UnmovedByMerges):
    """A token follows its account and not a member, so a merge has nothing to move. Its name is free text."""

    key = "api_tokens"
    columns = ()

    def export(self, actor: Actor, viewer: Viewer, member: Member) -> Iterable[Sheet]:
        tokens = tokens_in(actor.club, member.account) if member.account else []
        rows = [(token.name, token.made_on, token.last_used_on) for token in tokens]
        return [Sheet("API tokens", ["name", "made on", "last used on"], rows)] if rows else []

    def erase(self, actor: Actor, member: Member, ids: Iterable[int]) -> None:
        pass

    def redact(self, club: Club, traces: Traces) -> None:
        for token in tokens_in(club):
            token.name = traces.redact_other(token.name)[:MAX_TOKEN_NAME]
