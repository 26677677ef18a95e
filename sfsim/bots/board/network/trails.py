"""The longest trail, as the network bot reckons it for each move. Only a bonus makes it matter."""

from sfsim.bots.board.network.records import PLACE_WORDS, Memory
from sfsim.compiled.bits import count_bits
from sfsim.compiled.decorators import inline_kernel, kernel
from sfsim.compiled.records import Array
from sfsim.engine.board.longest_path import longest_path
from sfsim.engine.board.state import NONE, Board, Public

_MOST_LOOPS = 4  # with more, the search is slow and nearly every lane lies on one trail


@inline_kernel
def note_own_lane(memory: Memory, index: int, lane: int) -> None:
    memory.trail_table.claims[index] = lane


@inline_kernel
def own_trail(board: Board, memory: Memory, claimed: int, parts: int, visited: Array) -> int:
    if not board.longest_path_bonus:
        return 0
    table, lanes = memory.trail_table, memory.survey.lanes_owned
    table.claims[lanes], table.claim_count = claimed, lanes + (claimed != NONE)
    return trail_of(board, memory, table, 0, parts, visited)


@kernel
def trail_of(
    board: Board, memory: Memory, public: Public, seat: int, parts: int, visited: Array
) -> int:
    loops, spaces = parts, 0
    for word in range(PLACE_WORDS):
        loops -= count_bits(visited[word])
    for index in range(public.claim_count):
        is_owned = public.owner[public.claims[index]] == seat
        loops += is_owned
        spaces += is_owned * board.lanes[public.claims[index]].length
    return spaces if loops > _MOST_LOOPS else longest_path(board, public, seat, memory.trail)
