"""Ranking the actions of a position, from the view of the seat to move."""

from dataclasses import replace

from sfsim.bots.board.grandmaster import USUAL_ROLLOUTS
from sfsim.bots.board.grandmaster.ranking import SEED, rank_moves
from sfsim.bots.board.grandmaster.thinking import TO_THE_END, Grandmaster, Search, usual_rollouts
from sfsim.bots.spec import GRANDMASTER_POLICY, Bot
from sfsim.engine.board.state import STALLED
from sfsim.errors import InputError
from sfsim.games.board.actions import BoardAction
from sfsim.games.board.position import BoardPosition
from sfsim.games.interface import RankedMove

FOR_A_POSITION, FOR_A_REVIEW = 2400, 480  # rollouts, for two players on San Francisco


def prepare_analyst(position: BoardPosition, bot: Bot) -> Grandmaster:
    """A network without search is a grandmaster without rollouts."""
    if bot.is_stand_in:
        raise InputError(
            f"{bot.name} cannot tell a win chance here, since it has not learnt to beat expert. "
            "Give sfsim learn the same board and rules first."
        )
    if not bot.plays_a_network:
        raise InputError(
            f"{bot.name} cannot tell a win chance. Name grandmaster, master or a .npz network."
        )
    searching = replace(bot, policy=GRANDMASTER_POLICY, weights={"rollouts": 0, **bot.weights})
    analyst: Grandmaster = position.engine.prepared(searching).parameters
    return analyst


def rank_actions(
    position: BoardPosition, bot: Bot, played: BoardAction | None = None
) -> list[RankedMove]:
    """Best first. `played` makes it part of a review: quicker, and surest about that action."""
    analyst, moves = prepare_analyst(position, bot), position.legal_moves()
    actions = [position.to_action(move) for move in moves]
    effects = [_effect(position, action) for action in actions]
    first_of: dict[object, int] = {}
    for effect, move in zip(effects, moves, strict=True):
        first_of.setdefault(effect, move)
    places = {effect: place for place, effect in enumerate(first_of)}
    rollouts = analyst.rollouts
    if rollouts == USUAL_ROLLOUTS:
        usual = FOR_A_POSITION if played is None else FOR_A_REVIEW * _share_of_a_review(position)
        rollouts = max(usual_rollouts(position.setting.board, int(usual)), 1)
    focus = None if played is None else places[_effect(position, played)]
    ranking = rank_moves(
        analyst, position.public, position.own, [*first_of.values()], rollouts, focus
    )
    standing = {place: rank for rank, place in enumerate(ranking.order.tolist())}
    ranked, top = [], float(ranking.win_shares.max())
    for index in sorted(range(len(moves)), key=lambda index: standing[places[effects[index]]]):
        place = places[effects[index]]
        win, error = float(ranking.win_shares[place]), float(ranking.errors[place])
        ranked.append(
            RankedMove(
                index=index,
                move=position.describe(actions[index]),
                win_share=win,
                loss=top - win,
                loss_low=max(top - win - error, 0.0),
                loss_high=min(top - win + error, 1.0),
                margin=float(ranking.margins[place]),
                rollouts=int(ranking.rollouts[place]),
            )
        )
    return ranked


def count_stalls(position: BoardPosition, bot: Bot, action: BoardAction, games: int) -> int:
    """These games go on to the end, which a ranking's rollouts stop short of."""
    seed = SEED + position.public.turn
    search = Search(prepare_analyst(position, bot), position.public, position.own, seed, TO_THE_END)
    stalls = 0
    for world in range(games):
        search.roll_out([position.to_move(action)], range(world, world + 1))
        stalls += search.worlds.playout.state.public.end_reason == STALLED
    return stalls


def _share_of_a_review(position: BoardPosition) -> float:
    """A longer game has more decisions to share the time."""
    board = position.setting.board
    return min(1.0, 60 / (board.players * board.cars))


def _effect(position: BoardPosition, action: BoardAction) -> object:
    """The same for two cards of one kind in the row, and for two lanes that are alike."""
    lane = None if action.lane is None else position.edition.lanes[action.lane]
    return (*(vars(action) | {"slot": None, "lane": lane}).values(),)
