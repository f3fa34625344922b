"""What Master thinks of a view: the one door to the kernel's search."""

from random import Random
from typing import NamedTuple

from game.core.engine import Move, Rules, SeatView, deal, view_of

from .backend import backend
from .encoding import encode_history, encode_hunches, encode_move, encode_view, kernel_seats
from .plans import plan_for


class Effort(NamedTuple):
    work: int  # on sampled deals
    nodes: int  # on solving one move; all moves together get three times as many


class Rating(NamedTuple):
    move: Move
    estimate: float  # the chance that the seat's side does not lose, a draw counting half
    exact: float | None  # the same by the solver: 0, a half, or 1 (a hair less for a slow win)

    @property
    def value(self) -> float:
        return self.estimate if self.exact is None else self.exact


desk = backend.Desk()


def ratings(
    view: SeatView, effort: Effort, rng: Random, examined: Move | None = None
) -> list[Rating]:
    """A value for each legal move. Poor moves get only a glance, unless one is to be `examined`."""
    job, listed, suit = _set_job(view, effort, rng), len(view.legal), view.trump_suit
    job.listed = listed
    job.moves[:listed] = [encode_move(move, suit) for move in view.legal]
    job.examined = view.legal.index(examined) if examined else -1
    if len(view.playing) > 2:
        job.hunches[:] = encode_hunches(view)
    history = encode_history(view)
    backend.rate_moves(job, _net(view), desk.minds, desk.solver, desk.stack, history, desk.known)
    exact = [None if score == backend.UNSOLVED else score for score in job.exact[:listed].tolist()]
    return list(map(Rating, view.legal, job.values[:listed].tolist(), exact))


def chance(view: SeatView, effort: Effort) -> float:
    """The chance of not losing, for a seat in play in a running game."""
    job = _set_job(view, effort, Random(0))
    return backend.rate_position(
        job, _net(view), desk.minds, desk.solver, desk.stack, encode_history(view)
    )


def led_with(view: SeatView, effort: Effort, lead: Move) -> list[Move]:
    """The attacks that have to go down together with a solved lead."""
    job = _set_job(view, effort, Random(0))
    listed = backend.complete_lead(job, desk.solver, desk.stack, encode_move(lead, view.trump_suit))
    moves = {encode_move(move, view.trump_suit): move for move in view.legal}
    return [moves[code] for code in job.moves[:listed].tolist()]


def recent_takes(view: SeatView) -> list[int]:
    """The seats that took since cards were last discarded, latest first."""
    discard, takers = set(view.discard), []
    for line in reversed(view.history[-1000:]):
        if line.endswith("take"):
            takers.append(int(line[0]))
        elif line[2] == "d" and line.rpartition(" ")[2] in discard:
            break
    return takers[view.taking :]


def exercise() -> None:
    """Calls every entry once, which compiles it or loads it from the cache."""
    state = deal(Rules(), 2, secret="")
    view, effort = view_of(state, state.attacker), Effort(work=0, nodes=0)
    ratings(view, effort, Random(0))
    chance(view, effort)
    led_with(view, effort, view.legal[0])


def _net(view: SeatView) -> backend.Net:
    return backend.net(crowd=len(view.playing) != 2)


def _set_job(view: SeatView, effort: Effort, rng: Random) -> backend.Job:
    idle_bouts = (
        0 if view.stock else min(len(recent_takes(view)), backend.rules.IDLE_BOUTS_TO_DRAW - 1)
    )
    encode_view(view, idle_bouts, desk.stack[0])
    job = desk.job
    job.seat = kernel_seats(view).index(view.seat)
    plan = plan_for(view)
    job.bouts, job.trace, job.leaf_nodes = plan.bouts, plan.trace, plan.leaf_nodes
    job.prior_deals, job.first_margin, job.margin = plan.prior_deals, plan.first_margin, plan.margin
    job.trust, job.guessing = plan.trust, plan.guessing
    job.work, job.nodes = int(plan.share * effort.work), effort.nodes
    job.seed[0] = rng.getrandbits(63)
    return job
