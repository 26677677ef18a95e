"""`search`: try a few moves in many sampled worlds, halving the field as the evidence comes in."""

import math

import numpy as np
from numpy.typing import NDArray

from sfsim.bots.board import rollouts
from sfsim.bots.board.imagining import WORLD, infer_tickets
from sfsim.bots.board.layout import MIND, NEVER
from sfsim.bots.board.plan import forget_plan
from sfsim.engine.board import moves
from sfsim.engine.board.layout import OPENING, PLACING
from sfsim.engine.board.legal import legal_moves
from sfsim.engine.jit import Record, in_python
from sfsim.engine.records import allocate

MOST_CLAIMS = 6  # of the lanes that the bot scores highest
_CLOSE_GAME = 0.6  # in mean tickets: a lead of this size counts as three quarters of a win
_SWITCHES = {OPENING: "search_keeping", PLACING: "search_placing"}


def improve_move(brief: Record, table: Record, own: Record, mind: Record, habit: int) -> int:
    """The bot's own choice, `habit`, unless rollouts clearly favour another move."""
    if not brief["weights"][_SWITCHES.get(table["phase"], "search_turns")]:
        return habit
    options = _list_options(brief, table, own, mind, habit)
    move = habit if len(options) == 1 else _race(brief, table, own, mind, options)
    if move != habit:
        forget_plan(mind)
    return move


def _list_options(
    brief: Record, table: Record, own: Record, mind: Record, habit: int
) -> NDArray[np.int64]:
    """The habit first, then one move for each different thing that the seat could do."""

    def purpose(move: int) -> tuple[int, int]:
        kind, target = in_python(moves.kind_of)(move), in_python(moves.target_of)(move)
        return kind, int(table["row"][target]) if kind == moves.DRAW_ROW else target

    others = {purpose(move): move for move in legal_moves(brief["board"], table, own)}
    del others[purpose(habit)]
    lanes = [target for kind, target in others if kind == moves.CLAIM]
    scores = brief["lane_facts"]["points"] if table["last_turn"] else mind["lane_score"]
    lanes.sort(key=lambda lane: -scores[lane])
    mind["lane_score"] = NEVER  # a turn scores only the lanes that it would consider
    claims = [rollouts.way_to_claim(brief, table, own, mind, lane) for lane in lanes[:MOST_CLAIMS]]
    rest = [move for (kind, _), move in others.items() if kind != moves.CLAIM]
    return np.array([habit, *rest, *claims], np.int64)


def _race(
    brief: Record, table: Record, own: Record, mind: Record, options: NDArray[np.int64]
) -> int:
    """Sequential halving (Karnin, Koren and Somekh, 2013), in which the habit always stays."""
    minds = allocate(MIND, int(brief["board"]["players"]))
    space = allocate(WORLD)[0], allocate(rollouts.PLAYOUT)[0], minds
    infer_tickets(brief, table, minds[0], space[0])
    seed, rounds = rollouts.draw_seed(mind), 1 + math.ceil(math.log2(len(options) - 1))
    gains = np.zeros((0, len(options)))  # over the habit, by world
    for _ in range(rounds):
        worlds = max(1, int(brief["weights"]["rollouts"]) // (rounds * len(options)))
        results = np.empty((worlds, len(options), 2))
        rollouts.roll_out(brief, table, own, space, seed, len(gains), options, results)
        values = _values(results, _CLOSE_GAME * brief["mean_ticket"] + 1)
        gains = np.vstack([gains, values - values[:, :1]])
        ranked = 1 + np.argsort(-gains[:, 1:].sum(axis=0), kind="stable")
        staying = [0, *ranked[: len(options) // 2]]
        options, gains = options[staying], gains[:, staying]
    error = gains[:, 1].std() / math.sqrt(len(gains))
    is_better = len(gains) > 1 and gains[:, 1].mean() > brief["weights"]["caution"] * error
    return int(options[int(is_better)])


def _values(results: NDArray[np.float64], close: float) -> NDArray[np.float64]:
    """A win share softened by the margin, which tells moves apart in far fewer games."""
    margins = results[..., rollouts.MARGIN]
    return 0.25 * results[..., rollouts.WIN_SHARE] + 0.375 * margins / (np.abs(margins) + close)
