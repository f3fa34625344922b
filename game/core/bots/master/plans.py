"""How hard Master looks at each kind of position."""

from typing import NamedTuple

from game.core.engine import SeatView


class Plan(NamedTuple):
    """How moves race each other on sampled deals."""

    stock: int  # the plan is for a stock of at least so many cards
    share: float  # of the effort
    bouts: int  # played by the net, at most
    trace: float  # what the later bouts count for, against the net's estimate after each one
    leaf_nodes: int  # for the solver, where a sampled deal reaches the endgame
    prior_deals: float  # what a move's first estimate counts for
    first_margin: float  # a move further behind the best does not start
    margin: float  # and it drops out when behind by this over the root of the deals
    # The rest is for two seats only.
    trust: int = 0  # playouts that the net's value counts for; with 0, playouts learn nothing
    guessing: bool = False  # whether deals are weighted by the other seat's moves


# The net's own ranking is good to a few points early on, but can be far out near the end.
DUEL = (
    Plan(10, 0.28, 4, 0.75, 300, 15, 0.06, 0.26),
    Plan(5, 0.75, 20, 0.8, 300, 10, 0.25, 0.9, 10),
    Plan(2, 1.1, 20, 1.0, 4000, 4, 0.7, 2.0, 2, True),
    Plan(0, 0.3, 5, 0.7, 1000, 4, 0.4, 1.4, 2),  # where the solver ran out of nodes
)
CROWD = (
    Plan(10, 0.14, 3, 0.6, 300, 8, 0.03, 0.2),
    Plan(5, 0.2, 6, 0.8, 300, 15, 0.05, 0.3),
    Plan(1, 0.45, 8, 0.85, 300, 6, 0.22, 0.6),
    Plan(0, 0.5, 9, 1.0, 500, 4, 0.4, 0.9),
)
# Transfers make the solver slower, so such a duel samples less to keep within the time for a move.
TRANSFER_SHARE = 0.7


def plan_for(view: SeatView) -> Plan:
    duel = len(view.playing) == 2
    plan = next(plan for plan in (DUEL if duel else CROWD) if view.stock >= plan.stock)
    if duel and view.rules.transfer:
        return plan._replace(share=TRANSFER_SHARE * plan.share)
    return plan
