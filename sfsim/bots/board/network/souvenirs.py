"""Inputs about souvenirs, once the plan is known."""

from sfsim.bots.board.network import inputs
from sfsim.bots.board.network.records import PLACE_WORDS, Memory, Setting
from sfsim.compiled.bits import count_bits, has_bit
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.vectors import load, store
from sfsim.engine.board.state import NONE, Public


@kernel
def describe_souvenirs(
    setting: Setting, memory: Memory, public: Public, taken: int, also_taken: int, placed: int
) -> None:
    """After taking tokens at up to two locations, or placing a stack at one. Each may be NONE."""
    board, plan, seat = setting.board, memory.plan, memory.survey.seat
    counts, flags = memory.inputs.counts, memory.inputs.flags
    for word in range(PLACE_WORDS):
        flags[inputs.WANTED_TOKENS + word] = flags[inputs.LAST_TOKENS + word] = 0
    lanes, left, planned, safe, for_rivals = load(plan.open_lanes, 0) & 0, 0, 0, 0, 0
    for index in range(public.stack_count + (placed != NONE)):
        location, tokens, collectors = placed, board.spare_stack_size, 0
        if index < public.stack_count:
            location = public.stacks[index]
            is_taken = (location == taken) | (location == also_taken)
            tokens = public.tokens[location] - is_taken
            collectors = public.collectors[location] | is_taken << seat
        wanting = board.players - count_bits(collectors | 1 << seat)
        is_wanted, bit = (tokens > 0) & (collectors >> seat & 1 == 0), location & 63
        flags[inputs.WANTED_TOKENS + (location >> 6)] |= is_wanted << bit
        flags[inputs.LAST_TOKENS + (location >> 6)] |= (is_wanted & (tokens == 1)) << bit
        lanes = lanes | (load(board.lanes_at[location], 0) & (0 - is_wanted))
        left, planned = left + is_wanted, planned + is_wanted * has_bit(plan.places, location)
        safe, for_rivals = safe + is_wanted * (tokens > wanting), for_rivals + min(tokens, wanting)
    store(plan.token_lanes, 0, lanes)
    held = public.players[seat].souvenirs + (taken != NONE) + (also_taken != NONE)
    plan.souvenir_points = board.souvenir_points[held]
    plan.next_souvenir = (board.souvenir_points[held + 1] - plan.souvenir_points) * (left > 0)
    memory.inputs.levels[inputs.SOUVENIRS], counts[inputs.NEXT_SOUVENIR] = held, plan.next_souvenir
    counts[inputs.TOKENS_LEFT], counts[inputs.TOKENS_ON_PLAN] = left, planned
    counts[inputs.TOKENS_SAFE], counts[inputs.RIVAL_TOKENS] = safe, for_rivals
    counts[inputs.PLAN_SOUVENIR_POINTS] = (
        board.souvenir_points[held + planned] - plan.souvenir_points
    )
    _describe_stacks_to_come(setting, memory, public.spares_placed + (placed != NONE))


@inline_kernel
def _describe_stacks_to_come(setting: Setting, memory: Memory, placed: int) -> None:
    board, levels, mine = setting.board, memory.inputs.levels, 0
    for stack in range(placed, board.spare_stacks):
        mine += board.placer[stack] == memory.survey.seat
    chosen = 1 - board.chance_places
    levels[inputs.MY_STACKS] = chosen * mine
    levels[inputs.OTHER_STACKS] = chosen * (board.spare_stacks - placed - mine)
    levels[inputs.CHANCE_STACKS] = board.chance_places * (board.spare_stacks - placed)
