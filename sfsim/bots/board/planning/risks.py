"""Whether a tunnel is worth trying with the cards in hand."""

from sfsim.bots.board.planning.records import PlanningBot
from sfsim.bots.board.tunnels import SURE, odds_of_passing
from sfsim.compiled.bits import WORD, lowest_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.engine.board.legal import claimable_lanes, fewest_wilds, most_wilds
from sfsim.engine.board.moves import claim_of
from sfsim.engine.board.state import GREY, NONE, Private, Public


@inline_kernel
def safe_lanes(bot: PlanningBot, public: Public, own: Private, word: int) -> int:
    """The claimable lanes, less the tunnels for which it is better to draw more cards first."""
    lanes = claimable_lanes(bot.board, public, own, word)
    if lanes & bot.board.tunnels[word]:
        lanes ^= _long_shots(bot, public, own, lanes & bot.board.tunnels[word], word)
    return lanes


@kernel
def _long_shots(bot: PlanningBot, public: Public, own: Private, tunnels: int, word: int) -> int:
    risky = 0
    while tunnels:
        bit, tunnels = lowest_bit(tunnels), without_lowest(tunnels)
        risky |= (best_odds(bot, public, own, word * WORD + bit) < bot.tunnel_nerve) << bit
    return risky


@kernel
def best_odds(bot: PlanningBot, public: Public, own: Private, number: int) -> float:
    """Of getting through a claimable tunnel, in the colour that makes that likeliest."""
    lane, best = bot.board.lanes[number], 0.0
    for colour in range(bot.board.colours):
        is_its_colour = lane.colour == GREY or lane.colour == colour
        if is_its_colour and fewest_wilds(lane, own, colour) <= most_wilds(bot.board, lane, own):
            best = max(best, odds_in_colour(bot, public, own, number, colour))
    return best


@inline_kernel
def odds_in_colour(
    bot: PlanningBot, public: Public, own: Private, number: int, colour: int
) -> float:
    claim = claim_of(number, colour, fewest_wilds(bot.board.lanes[number], own, colour), NONE)
    return odds_of_passing(bot.board, public, own, claim) / SURE
