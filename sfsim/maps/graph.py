"""A board as a networkx graph."""

import networkx as nx

from sfsim.editions.model import Edition


def board_graph(edition: Edition) -> nx.Graph:
    """Locations by number. Each link has the `length` of its shortest lane and a `lanes` count."""
    graph = nx.Graph()
    graph.add_nodes_from(range(len(edition.locations)))
    for link, numbers in edition.links.items():
        shortest = min(edition.lanes[number].length for number in numbers)
        graph.add_edge(*link, length=shortest, lanes=len(numbers))
    return graph
