import pytest

from sfsim.editions.folder import load_edition
from sfsim.errors import InputError


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"carz": 18}, "Did you mean 'cars'"),
        ({"cars": 0}, "The nearest is 1"),
        ({"cars": True}, "whole number"),
        ({"cars": 10**400}, "The nearest is 200"),
        ({"souvenir_placement": "randm"}, "Did you mean 'random'"),
        ({"starting_hand": 30}, "starting_hand to 9 or less"),
        ({"opening_tickets": 7}, "opening_tickets to 6 or less"),
        ({"drawn_keep": 3}, "Lower drawn_keep to 2"),
        ({"route_points": [1, 2, 4]}, "route_points stops at length 3"),
        ({"spare_stacks": 17}, "16 or less"),
        ({"players": [2, 3]}, "The nearest is 3"),
    ],
)
def test_unplayable_rules_are_refused_with_a_remedy(rules, message):
    with pytest.raises(InputError, match=message):
        load_edition().with_rules(rules).check(4)
