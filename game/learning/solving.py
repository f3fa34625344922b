"""Playing a puzzle out against the best defence."""

from itertools import takewhile

from game.bots.cast import CAST
from game.endgames.perfect import PLAYER, Perfect
from game.engine import PASS, State, play
from game.models import Player
from game.table import Cause, Occupant, Refused
from game.web.workers import think

from .library import Puzzle
from .sittings import Exercise, Sitting, lines

OPPONENT = Occupant(bot="master", character=CAST["master"][0])
MOST_POSITIONS = 300_000  # for one answer; far more than any shipped puzzle needs


def exercise_of(puzzle: Puzzle) -> Exercise:
    return Exercise(puzzle.key, puzzle.url, puzzle.record, OPPONENT)


def answer(sitting: Sitting, player: Player, after: State) -> None:
    """Stores the player's move, which led to `after`, with the defence or the refutation."""
    shown = [*sitting.moves, after.history[-1]]
    wins, line = think(_judge, sitting.start, after)
    if wins:
        sitting.go_on(player, shown, line)
    else:
        slip = {"slip": len(shown) - 1, "refutation": [shown[-1], *line], "flawless": False}
        sitting.go_on(player, shown, _until_the_player_moves(line), **slip)


def show_next(sitting: Sitting, player: Player, version: int) -> None:
    """Makes the player's move for them: one that wins, or after a slip the next of its line."""
    attempt, table = sitting.attempt, sitting.table
    if version != table.version or table.over or sitting.next_move_at:
        raise Refused(Cause.OVERTAKEN)
    if attempt.slip is None:
        move, *answers = think(_winning_move, sitting.start, table.state)
    else:
        move, *rest = attempt.refutation[len(attempt.moves) - attempt.slip :]
        answers = _until_the_player_moves(rest)
    sitting.go_on(player, [*attempt.moves, move], answers, flawless=False)


def _judge(start: State, after: State) -> tuple[bool, list[str]]:
    perfect = Perfect(start, MOST_POSITIONS)
    if perfect.wins(after):
        return True, lines(perfect.replies(after))
    return False, lines(turn for _, turn in perfect.line(after))


def _winning_move(start: State, state: State) -> list[str]:
    perfect = Perfect(start, MOST_POSITIONS)
    turn = perfect.best(state)
    return lines([turn, *perfect.replies(play(state, *turn))])


def _until_the_player_moves(line: list[str]) -> list[str]:
    return list(takewhile(lambda m: not m.startswith(f"{PLAYER} ") or m.endswith(str(PASS)), line))
