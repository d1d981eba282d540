"""The fixed English words of files of games. The export writes them, and the import reads them.

None of them is translated or reworded: files that clubs already have depend on them.
"""

from rookready.core.events.models import Kind, Status
from rookready.core.events.results import Result

#: Each column's own heading, and the other headings that mean it.
COMMON_COLUMNS = {
    "date": ("day", "played", "played on", "game date", "date played"),
    "white": ("white player", "white name"),
    "black": ("black player", "black name"),
    "result": ("score", "outcome"),
    "event": ("tournament", "event name", "competition"),
    "round": ("rd", "rnd", "round number", "round no"),
    "time control": ("clock", "tc"),
    "rated": ("is rated",),
    "section": (),
    "board": ("bd", "board no"),
}

#: What clubs' own tables have in place of White, Black and a result.
CLUB_COLUMNS = (
    "player",
    "opponent",
    "colour",
    "winner",
    "loser",
    "draw",
    "white score",
    "black score",
    "player score",
    "opponent score",
)

#: What else an export says, so that importing it gives the same events and the same ratings.
EXPORT_COLUMNS = (
    "knockout",
    "white ref",
    "black ref",
    "event order",
    "section order",
    "event kind",
    "event start",
    "event end",
    "event status",
    "event rated",
    "rated by game",
    "colours known",
)

#: A row whose event is this, in any case, belongs to a club night, like a row that names no event.
NIGHT_EVENT = "club night"

KIND_WORDS = {Kind.NIGHT: "club night", Kind.TOURNAMENT: "tournament", Kind.CASUAL: "casual games"}
#: An event kind with this in it is read as a night. One that is unknown is read as a tournament.
NIGHT_KIND_WORD = "night"

STATUS_WORDS = {Status.DRAFT: "draft", Status.RUNNING: "running", Status.COMPLETED: "completed"}

#: A spreadsheet would take +/- for a formula, and 1/2 for a date. A bye is written as its points.
RESULT_WORDS = {
    None: "*",
    Result.WHITE_WINS: "1-0",
    Result.DRAW: "1/2-1/2",
    Result.BLACK_WINS: "0-1",
    Result.BLACK_FORFEITS: "1F-0F",
    Result.WHITE_FORFEITS: "0F-1F",
    Result.BOTH_FORFEIT: "0F-0F",
    Result.FULL_BYE: "1",
    Result.HALF_BYE: "0.5",
    Result.ZERO_BYE: "0",
}
#: What people write for a game's result: in lower case, without spaces, and with ½ for a half.
OTHER_RESULT_WORDS = {
    None: ("", "-", "?", "postponed"),
    Result.WHITE_WINS: ("1", "white", "whitewins", "whitewon"),
    Result.DRAW: ("½", "=", "=-=", "draw", "drawn", "remis"),
    Result.BLACK_WINS: ("0", "black", "blackwins", "blackwon"),
    Result.BLACK_FORFEITS: ("+/-", "+-", "+--", "1-0f", "1-0ff", "1-0forfeit"),
    Result.WHITE_FORFEITS: ("-/+", "-+", "--+", "0-1f", "0f-1", "0-1ff", "0-1forfeit"),
    Result.BOTH_FORFEIT: ("-/-", "---", "0-0", "0-0f", "0-0ff", "0-0forfeit"),
}

YES_NO_WORDS = {True: "yes", False: "no"}
OTHER_YES_NO_WORDS = {
    True: ("y", "true", "1", "x", "rated", "ja", "wahr", "sí", "si", "oui"),
    False: ("n", "false", "0", "unrated", "nein", "falsch", "non", "nee"),
}

#: As a result, it is a full point. As a name, it is nobody, unless a member is called so.
BYE = "bye"
#: What an export has in Black's place for a bye.
NO_OPPONENT = "(bye)"
#: The names that stand for no player.
NOBODY = ("", "-", "–", BYE, NO_OPPONENT)

# A tag stands beside a name, to tell namesakes apart or to say that the player is no member.
GUEST_TAG = "guest"
#: The home club follows it.
VISITOR_TAG = "visitor from "
#: The ID follows it. Remembered answers are stored under it.
FIDE_TAG = "FIDE ID "
USCF_TAG = "US Chess ID "
#: The number follows it. It tells namesakes apart within one file only.
START_NUMBER_TAG = "start no. "
