"""The account of one player's moves, in words."""

from rookready.sdk import Results, SeasonGame, Step, gettext, ngettext
from rookready_ladder.climb import Cause, Climb, Movement, Turn

GAMES_COLUMN = "games"


def steps_of(player: int, movement: Movement, results: Results) -> list[Step]:
    event_ids = {game.id: round_.event_id for round_ in results.rounds for game in round_.games}
    climb = Climb(movement, results)
    steps = []
    rung = 0
    if player in climb.order:
        rung = climb.order.index(player) + 1
        steps.append(Step(gettext("Started on rung %(rung)s", rung=rung), day=results.first_day))
    for turn in climb.turns():
        if not rung and turn.player != player:
            continue
        before, rung = rung, climb.order.index(player) + 1
        game = turn.game
        if not before:
            steps.append(Step(gettext("Joined on rung %(rung)s", rung=rung), day=turn.day))
        elif game and player in game.players:
            text = _with_move(_own_game_text(turn.cause, game, player), before, rung)
            column = GAMES_COLUMN if game.is_played else ""
            steps.append(Step(text, None, game.id, event_ids[game.id], turn.day, column))
        elif game and rung != before:
            text = _with_move(gettext("Passed by a player from below"), before, rung)
            steps.append(Step(text, None, game.id, event_ids[game.id], turn.day))
        elif rung != before:
            steps.append(Step(_with_move(_cause_text(turn, player, movement), before, rung), day=turn.day))
    return steps


def _own_game_text(cause: Cause, game: SeasonGame, player: int) -> str:
    outcome = game.outcome_for(player)
    if cause is Cause.GAME_OUT_OF_REACH:
        return gettext("%(outcome)s, too many rungs apart to count", outcome=outcome)
    if cause is Cause.GAME_WITH_OUTSIDER:
        return gettext("%(outcome)s, but the opponent is not on the ladder", outcome=outcome)
    return outcome


def _cause_text(turn: Turn, player: int, movement: Movement) -> str:
    if turn.cause is Cause.JOINING:
        return gettext("A newcomer was placed above")
    if turn.player == player:
        return ngettext("%(num)s day without a game", "%(num)s days without a game", movement.idle_days)
    return ngettext(
        "The player above had no game for %(num)s day",
        "The player above had no game for %(num)s days",
        movement.idle_days,
    )


def _with_move(cause: str, before: int, after: int) -> str:
    if after == before:
        return gettext("%(cause)s: stayed on rung %(rung)s", cause=cause, rung=after)
    if after < before:
        return gettext(
            "%(cause)s: up from rung %(before)s to %(after)s", cause=cause, before=before, after=after
        )
    return gettext(
        "%(cause)s: down from rung %(before)s to %(after)s", cause=cause, before=before, after=after
    )
