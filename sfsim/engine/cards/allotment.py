"""Which tickets a stack completes: an exact search, since taking the dearest first can be wrong.

It is a branch and bound over the tickets. The bound puts a price on each colour, a locomotive
costing as much as the dearest: no payable set of tickets costs more than the stack, so none ranks
above the stack's price plus its tickets' gains (rank less price). Any prices give a true bound,
and with many tickets it pays to look for good ones.
"""

from sfsim.compiled.bits import lowest_bit, without_lowest
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.records import Array
from sfsim.engine.cards.state import Search, Setup
from sfsim.engine.cards.tallies import count_of, excess, total

STEP_LIMIT = 200_000_000  # about a second; a search that reaches it is reported as inexact

_FEW_TICKETS = 14
_PRICING_ROUNDS = 60


@inline_kernel
def can_pay(dots: int, stack: int, wilds: int) -> bool:
    return total(excess(dots, stack)) <= wilds


@kernel
def allot(setup: Setup, search: Search, tickets: int, stack: int, wilds: int) -> tuple[int, bool]:
    """The best set among `tickets` that a stack pays for, and whether the search finished."""
    payable = dots = search.size = 0
    while tickets:
        ticket = lowest_bit(tickets)
        tickets = without_lowest(tickets)
        if can_pay(setup.tickets[ticket].dots, stack, wilds):
            payable |= 1 << ticket
            dots += setup.tickets[ticket].dots
            search.tickets[search.size] = ticket
            search.size += 1
    if can_pay(dots, stack, wilds):
        return payable, True
    for colour in range(setup.colours):
        search.prices[colour] = 0.0
    if search.size > _FEW_TICKETS:
        _find_prices(setup, search, stack, wilds)
    _order_by_gain(setup, search)
    return _search(setup, search, stack, wilds)


@kernel
def _search(setup: Setup, search: Search, stack: int, wilds: int) -> tuple[int, bool]:
    """Depth first, taking each ticket before leaving it. `path` has a bit for each depth taken."""
    bound = int(_stack_price(setup, search.prices, stack, wilds)) + 2 * search.size
    depth = path = taken = dots = rank = best = best_rank = 0
    for _ in range(STEP_LIMIT):
        if depth < search.size and bound + search.gains_from[depth] >= best_rank:
            ticket = setup.tickets[search.tickets[depth]]
            if can_pay(dots + ticket.dots, stack, wilds):
                path, taken = path << 1 | 1, taken | 1 << search.tickets[depth]
                dots, rank = dots + ticket.dots, rank + ticket.rank
                bound += search.gains[depth]
                if rank > best_rank or (rank == best_rank and _comes_first(taken, best)):
                    best, best_rank = taken, rank
            else:
                path <<= 1
            depth += 1
        elif path:
            left_out = lowest_bit(path)
            path, depth = (path >> left_out) - 1, depth - left_out
            ticket = setup.tickets[search.tickets[depth - 1]]
            taken &= ~(1 << search.tickets[depth - 1])
            dots, rank = dots - ticket.dots, rank - ticket.rank
            bound -= search.gains[depth - 1]
        else:
            return best, True
    return best, False


@inline_kernel
def _comes_first(tickets: int, others: int) -> bool:
    """Whether the earliest ticket that is in just one of two sets is in the first."""
    differing = tickets ^ others
    return tickets & differing & -differing != 0


@kernel
def _order_by_gain(setup: Setup, search: Search) -> None:
    for sorted_size in range(search.size):
        ticket = search.tickets[sorted_size]
        gain, place = int(_gain(setup, search.prices, ticket)), sorted_size
        while place > 0 and search.gains[place - 1] < gain:
            search.tickets[place] = search.tickets[place - 1]
            search.gains[place] = search.gains[place - 1]
            place -= 1
        search.tickets[place], search.gains[place] = ticket, gain
    search.gains_from[search.size] = 0
    for place in range(search.size - 1, -1, -1):
        search.gains_from[place] = search.gains_from[place + 1] + max(0, search.gains[place])


@kernel
def _find_prices(setup: Setup, search: Search, stack: int, wilds: int) -> None:
    """Subgradient descent on the bound: a colour gets dearer while gainful tickets overspend it."""
    prices, lowest = search.trial_prices, 1e300
    ranks = dots = 0.0
    for place in range(search.size):
        ranks += setup.tickets[search.tickets[place]].rank
        dots += total(setup.tickets[search.tickets[place]].dots)
    for colour in range(setup.colours):
        prices[colour] = ranks / dots
    step = 0.05 * ranks / dots
    for _ in range(_PRICING_ROUNDS):
        bound, spent = _stack_price(setup, prices, stack, wilds), 0
        for place in range(search.size):
            gain = _gain(setup, prices, search.tickets[place])
            if gain > 0:
                bound, spent = bound + gain, spent + setup.tickets[search.tickets[place]].dots
        dearest = _dearest(setup, prices)
        for colour in range(setup.colours):
            if bound < lowest:
                search.prices[colour] = prices[colour]
            held = count_of(stack, colour) + (wilds if colour == dearest else 0)
            prices[colour] = max(0.0, prices[colour] + step * (count_of(spent, colour) - held))
        lowest, step = min(lowest, bound), step * 0.92


@inline_kernel
def _gain(setup: Setup, prices: Array, ticket: int) -> float:
    return setup.tickets[ticket].rank - _price(setup, prices, setup.tickets[ticket].dots)


@inline_kernel
def _stack_price(setup: Setup, prices: Array, stack: int, wilds: int) -> float:
    return _price(setup, prices, stack) + wilds * prices[_dearest(setup, prices)]


@inline_kernel
def _price(setup: Setup, prices: Array, cards: int) -> float:
    price = 0.0
    for colour in range(setup.colours):
        price += prices[colour] * count_of(cards, colour)
    return price


@inline_kernel
def _dearest(setup: Setup, prices: Array) -> int:
    dearest = 0
    for colour in range(setup.colours):
        if prices[colour] > prices[dearest]:
            dearest = colour
    return dearest
