"""The trail of most spaces."""

import random
from itertools import combinations

import networkx as nx
import pytest

from tests.board_referee.scoring import longest_trail
from tests.board_rules.scenes import small


def measure(lanes):
    """The finished game in which seat 1 has claimed every (from, to, length), and its path."""
    text = ", ".join(f"{start}-{end} {length}" for start, end, length in lanes)
    scene = small(text, cars=200, end_at_cars=0, longest_path_bonus=10)
    scene.claim(1, *range(len(lanes)))
    scene.stop()
    return scene, scene.table("players")[0]["longest_path"]


def is_exact(scene):
    return not scene.table("games")[0]["inexact_path"]


def random_network(chance, places, lanes, longest):
    links = chance.sample(list(combinations(range(places), 2)), lanes)
    return [(*link, chance.randint(1, longest)) for link in links]


def euler_bound(lanes):
    """All the spaces, less the fewest that leave two odd places. Exact if the rest is joined."""
    graph = nx.Graph()
    graph.add_weighted_edges_from(lanes)
    odd = [place for place, degree in graph.degree if degree % 2]
    distance = dict(nx.all_pairs_dijkstra_path_length(graph))
    pairs = nx.Graph()
    pairs.add_weighted_edges_from((a, b, distance[a][b]) for a, b in combinations(odd, 2))
    pairs.add_weighted_edges_from((end, place, 0) for end in (-1, -2) for place in odd)
    dropped = sum(pairs.edges[pair]["weight"] for pair in nx.min_weight_matching(pairs))
    return graph.size("weight") - dropped


@pytest.mark.parametrize(
    ("lanes", "spaces"),
    [
        pytest.param("AB5 CD2 DE2", 5, id="spaces count, not lanes"),
        pytest.param("AZ1 BZ2 CZ3", 5, id="no lane twice"),
        pytest.param("AB1 BC2 CA3", 6, id="a ring"),
        pytest.param("AZ1 ZB1 BC1 CZ1 ZD1", 5, id="a place twice"),
        pytest.param("AB2 BC2 CA2 DE1 EF1 EG1", 6, id="a ring apart from the loose ends"),
        pytest.param("AB1 BC1 CA1 CD5 DE1 EF1 FD1", 11, id="two rings and a bridge"),
    ],
)
def test_small_shapes(lanes, spaces):
    assert measure(lanes.split())[1] == spaces


def test_against_brute_force():
    chance = random.Random(0)
    for _ in range(40):
        lanes = random_network(chance, chance.randint(6, 10), chance.randint(4, 12), 5)
        scene, spaces = measure(lanes)
        assert spaces == longest_trail(scene.edition.lanes), lanes


@pytest.mark.parametrize(("places", "spaces"), [(9, 36), (10, 45 - 4), (14, 91 - 6)])
def test_a_complete_board_is_exact(places, spaces):
    scene, found = measure([(*link, 1) for link in combinations(range(places), 2)])
    assert (found, is_exact(scene)) == (spaces, True)


@pytest.mark.parametrize("seed", range(5))
def test_a_dense_board_is_exact(seed):
    lanes = random_network(random.Random(seed), 11, 40, 4)
    scene, spaces = measure(lanes)
    assert (spaces, is_exact(scene)) == (euler_bound(lanes), True)


def test_at_the_limit_of_cars_the_search_ends_and_says_if_it_fell_short():
    lanes = random_network(random.Random(0), 60, 199, 1)
    scene, spaces = measure(lanes)
    bound = euler_bound(lanes)
    assert spaces == bound if is_exact(scene) else 0.8 * bound < spaces <= bound
