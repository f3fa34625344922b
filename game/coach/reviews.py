"""How a game went for one seat: its chances after each move, and a grade for each decision."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from game.bots import warm_up
from game.engine import Move, SeatView, State, play, view_of

from .calibration import corrections, kind_of

# A grade is for losses of chances below its figure.
GRADES = (("best", 0.005), ("fine", 0.05), ("mistake", 0.15), ("blunder", float("inf")))
MOMENT_LOSS = 0.02  # a smaller loss is no moment
_ACCURACY_LOSS = 0.04  # a decision that loses this much scores 1/e
# The work for a whole game, and the most for one position of it.
DECISIONS_WORK, DECISION_WORK = 150_000_000, 6_000_000
CHANCES_WORK, CHANCE_WORK = 40_000_000, 500_000
_RESULTS = ("lost", "drawn", "won")


@dataclass(frozen=True)
class Decision:
    index: int  # into the game's moves
    played: str
    best: str
    loss: float  # of chances, 0 to 1
    grade: str
    solved: tuple[str, str] | None  # the exact results of the best move and of the played one


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...]  # of not losing (a draw is half), after 0, 1, ... moves
    decisions: tuple[Decision, ...]
    accuracy: float | None  # 0 to 100; None without a decision
    moments: tuple[int, ...]  # `index` of up to three decisions, the costliest first


def review(
    start: State, moves: Sequence[tuple[int, Move]], seat: int, progress: Callable[[float], None]
) -> Review:
    """The same game always gets the same review. A long game gets less thought for each move."""
    turns = sum(mover == seat for mover, _ in moves)
    work = min(DECISION_WORK, DECISIONS_WORK // max(1, turns))
    line, decisions, stakes = [], [], []
    for index, (state, estimate) in enumerate(estimates(start, moves, seat)):
        line.append(round(corrections()[kind_of(state)].apply(estimate), 3))
        if index < len(moves) and moves[index][0] == seat:
            view = view_of(state, seat)
            if len(view.legal) > 1:
                decision, stake = _judge(view, index, moves[index][1], work)
                decisions.append(decision)
                stakes.append(stake)
        progress(len(line) / (len(moves) + 1))
    costliest = sorted(decisions, key=lambda decision: -decision.loss)[:3]
    moments = tuple(decision.index for decision in costliest if decision.loss >= MOMENT_LOSS)
    return Review(tuple(line), tuple(decisions), _accuracy(decisions, stakes), moments)


def estimates(
    state: State, moves: Sequence[tuple[int, Move]], seat: int
) -> Iterator[tuple[State, float]]:
    """Each position of the game, with the seat's chances before their correction."""
    warm_up()
    work = min(CHANCE_WORK, CHANCES_WORK // (len(moves) + 1))
    yield state, _chance(state, seat, work)
    for mover, move in moves:
        state = play(state, mover, move)
        yield state, _chance(state, seat, work)


def _chance(state: State, seat: int, work: int) -> float:
    from game.bots.master import judge

    if state.result:
        return state.result.score(seat)
    # A seat that is out follows the game through a partner's eyes.
    allies = [ally for ally in (seat, *state.side(seat)) if ally in state.playing]
    if not allies:
        return 1.0
    return judge.chance(view_of(state, allies[0]), judge.Effort(work, work))


def _judge(view: SeatView, index: int, move: Move, work: int) -> tuple[Decision, float]:
    """The decision, and how much the worst move would have lost."""
    from game.bots.master import judge

    ratings = judge.ratings(view, judge.Effort(work, work // 3), Random(index), examined=move)
    played = ratings[view.legal.index(move)]
    if played.exact is None:
        # It may be as good as any move proved to win, so compare estimates with estimates.
        ratings = [rating._replace(exact=None) if rating.exact else rating for rating in ratings]
    best = max([played, *ratings], key=lambda rating: round(rating.value, 3))
    loss = round(round(best.value, 3) - round(played.value, 3), 3)
    solved = None
    if best.exact is not None and played.exact is not None:
        proven_best = best.exact > 0.5 or all(rating.exact is not None for rating in ratings)
        if proven_best:
            solved = _RESULTS[round(2 * best.exact)], _RESULTS[round(2 * played.exact)]
    grade = next(name for name, below in GRADES if loss < below)
    stake = best.value - min(rating.value for rating in ratings)
    return Decision(index, str(move), str(best.move), loss, grade, solved), stake


def _accuracy(decisions: Sequence[Decision], stakes: Sequence[float]) -> float | None:
    """Decisions count by what was at stake, so a game long since decided flatters nobody."""
    if not decisions:
        return None
    weights = [min(max(stake, 0.001), 0.1) for stake in stakes]
    marks = [exp(-decision.loss / _ACCURACY_LOSS) for decision in decisions]
    return round(100 * sum(w * m for w, m in zip(weights, marks, strict=True)) / sum(weights), 1)
