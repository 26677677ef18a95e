"""The named weights of the planning policies. Values are in points unless they say."""

from sfsim.bots.policy import weight
from sfsim.compiled.records import Float32, Record


class PlanningWeights(Record):
    """Shared by `planner` and `strategist`. The defaults are what `planner` plays with."""

    price_lane: Float32 = weight(2.0, 0.4, "Path price of a lane, whatever its length.")
    price_car: Float32 = weight(1.0, 0.0, "Path price of each space.")
    price_points: Float32 = weight(0.0, 0.15, "Taken off that price per route point.")
    price_ferry: Float32 = weight(0.5, 0.4, "Added per ferry symbol.")
    price_grey: Float32 = weight(0.0, 0.3, "Added for a grey lane.")
    price_last_lane: Float32 = weight(0.0, 0.3, "Added if one rival claim would close the link.")
    price_token: Float32 = weight(
        0.5, 0.15, "Taken off per point of a token or attraction at its end."
    )
    clock_claims: Float32 = weight(
        1.0, 0.1, "Rivals' expected claims, against lanes of mean length."
    )
    clock_draws: Float32 = weight(1.1, 0.15, "Cards that rivals draw per card that they need.")
    clock_hand: Float32 = weight(0.7, 0.15, "Share of a rival's hand that it can use.")
    effort_draws: Float32 = weight(1.2, 0.15, "Cards to draw per card that the plan needs.")
    effort_hand: Float32 = weight(0.6, 0.15, "Share of the hand that a new plan can use.")
    effort_margin: Float32 = weight(
        0.5, 0.7, "Spare turns at which finishing in time is an even chance."
    )
    effort_doubt: Float32 = weight(4.0, 1.0, "Turns between no chance and certainty.", 0.1)
    effort_cars: Float32 = weight(
        0.15, 0.08, "Risk per new link when no spare car allows a detour.", 0
    )
    keep_opening: Float32 = weight(0.0, 1.0, "Bias towards keeping an opening ticket.")
    keep_later: Float32 = weight(-0.5, 0.7, "Bias towards keeping a ticket drawn later.")
    keep_price: Float32 = weight(0.1, 0.08, "Cost of a ticket per unit of path price that it adds.")
    keep_car: Float32 = weight(0.1, 0.15, "Cost of a ticket per car that it adds.")
    keep_link: Float32 = weight(0.0, 0.25, "Cost of a ticket per link that it adds.")
    keep_stake: Float32 = weight(0.5, 0.3, "Care for the risk that a ticket adds to those in hand.")
    token_now: Float32 = weight(0.5, 0.2, "Worth of a token per point that it scores at once.")
    token_later: Float32 = weight(
        0.5, 0.2, "The same, per point that it adds to the expected full set."
    )
    token_reach: Float32 = weight(0.2, 0.05, "Tokens expected per turn left.", 0)
    place_on_plan: Float32 = weight(4.0, 0.0, "Placing a stack: the plan passes there.")
    place_ticket_end: Float32 = weight(0.0, 0.7, "An own ticket ends there.")
    place_shared_lane: Float32 = weight(
        0.0, 0.7, "Per planned link there that leads to another stack."
    )
    place_ready: Float32 = weight(0.0, 0.7, "The hand can already pay for a planned lane there.")
    place_distance: Float32 = weight(0.0, 0.15, "Per unit of path price from the plan.")
    place_links: Float32 = weight(-0.3, 0.3, "Per link that meets there.")
    place_traffic: Float32 = weight(
        0.0, 3.0, "Per share of all tickets whose short paths pass there."
    )
    place_shortest: Float32 = weight(0.0, 0.7, "Per space of the shortest lane there.")
    place_longest: Float32 = weight(0.0, 0.4, "Per space of the longest.")
    place_plan_link: Float32 = weight(0.0, 0.7, "Per planned link there.")
    place_plan_length: Float32 = weight(0.0, 0.4, "Per planned space there.")
    place_beside_stacks: Float32 = weight(0.0, 0.5, "Per neighbour with a stack.")
    pay_wild: Float32 = weight(1.0, 0.25, "Cost of paying with a wild.")
    pay_reserved: Float32 = weight(1.0, 0.25, "Cost of paying with a card that another link needs.")
    pay_pile: Float32 = weight(
        0.05, 0.08, "Cost per card left in the pile that pays for a grey lane."
    )
    bonus_place: Float32 = weight(1.0, 0.2, "Worth per point of attraction or district progress.")
    bonus_path: Float32 = weight(
        0.04, 0.02, "Share of the longest-path bonus per space added at an end."
    )
    bonus_tickets: Float32 = weight(0.2, 0.05, "Share of the most-tickets bonus per ticket.")


class StrategyWeights(PlanningWeights):
    route_points: Float32 = weight(1.0, 0.0, "Worth of a route point.")
    keep_another: Float32 = weight(0.0, 1.0, "Opening tickets: bias towards each after the first.")
    keep_points: Float32 = weight(0.0, 0.3, "Per route point on a ticket's path.")
    keep_token: Float32 = weight(0.5, 0.6, "Per stack that it passes.")
    keep_ferry: Float32 = weight(0.0, 0.6, "Per ferry symbol on it.")
    keep_cards: Float32 = weight(0.3, 0.3, "Per card in hand that pays for it.")
    keep_traffic: Float32 = weight(
        0.0, 2.0, "Per share of all tickets, on links that one claim closes."
    )
    keep_detour: Float32 = weight(0.0, 0.15, "Per space of detour round such links.")
    token_race: Float32 = weight(
        0.5, 0.4, "Share added to a token's worth if it is the last, and sought."
    )
    token_denial: Float32 = weight(
        0.2, 0.2, "Worth per point that the last token would give a rival."
    )
    token_on_plan: Float32 = weight(0.3, 0.25, "Share of that worth if the plan goes there anyway.")
    hurry_margin: Float32 = weight(2.0, 0.7, "Spare turns for the plan at which haste is greatest.")
    hurry_doubt: Float32 = weight(5.0, 1.0, "Further turns until there is no haste.", 0.1)
    plan_token: Float32 = weight(0.0, 0.3, "Share added back to it on a planned lane.")
    plan_lane: Float32 = weight(2.0, 0.5, "Worth of claiming a planned lane.")
    plan_car: Float32 = weight(-0.5, 0.25, "Added per space.")
    plan_last_lane: Float32 = weight(1.0, 0.4, "Added if one rival claim would close the link.")
    plan_detour: Float32 = weight(0.1, 0.1, "Added then per space of detour.")
    plan_stake: Float32 = weight(0.05, 0.06, "Added then per ticket point that it was planned for.")
    plan_contested: Float32 = weight(0.5, 0.3, "Added if a rival has a lane at either end.")
    plan_traffic: Float32 = weight(0.0, 2.0, "Added per share of all tickets that use the link.")
    plan_hurry: Float32 = weight(2.0, 0.8, "Added as time runs short for the plan.")
    side_lane: Float32 = weight(-1.0, 0.5, "Worth of claiming a lane off the plan.")
    side_car: Float32 = weight(-0.3, 0.2, "Added per space.")
    side_scarce_car: Float32 = weight(
        -0.3, 0.2, "Added per space, in as far as time outlasts cars."
    )
    side_reserve_car: Float32 = weight(
        -0.5, 0.4, "Added per car taken from the last three spare ones."
    )
    side_hurry: Float32 = weight(-3.0, 1.2, "Added as time runs short for the plan.")
    side_extends: Float32 = weight(
        0.5, 0.3, "Added if it extends the network while tickets may come."
    )
    side_early: Float32 = weight(0.0, 0.7, "Added per share of the game left.")
    side_grey: Float32 = weight(0.0, 0.3, "Added if it is grey.")
    side_ferry: Float32 = weight(-1.0, 0.4, "Added per ferry symbol.")
    pay_wild_early: Float32 = weight(0.0, 0.8, "Added to a wild's cost per share of the game left.")
    pay_wild_held: Float32 = weight(0.0, 0.15, "Added to it per wild in hand.")
    pay_wish: Float32 = weight(
        0.1, 0.08, "Cost per card and point of pull that another lane has on it."
    )
    pay_own: Float32 = weight(
        0.5, 0.25, "Share of the lane's own worth that is set against that pull."
    )
    threat: Float32 = weight(
        0.1, 0.12, "Share of a lane's worth added if a rival could pay for it."
    )
    threat_hand: Float32 = weight(
        0.2, 0.1, "Share of a rival's hand taken to be of any one colour."
    )
    pay_split: Float32 = weight(
        0.1, 0.15, "Cost per spare card of the lane's colour that is left over."
    )
    side_traffic: Float32 = weight(0.0, 2.0, "Added per share of all tickets that use the link.")
    block_gap: Float32 = weight(
        1.0, 0.6, "Worth of closing a link between two parts of a rival's network."
    )
    block_end: Float32 = weight(
        0.0, 1.5, "The same at a rival's loose end, per share of ticket traffic."
    )
    block_colour: Float32 = weight(
        0.0, 0.5, "Added there if a rival seems to hold the cards for it."
    )
    block_detour: Float32 = weight(0.0, 0.15, "Added to a gap per space of detour.")
    tempo_lead: Float32 = weight(0.1, 0.15, "Worth per space of spending cars while well ahead.")
    end_game: Float32 = weight(0.0, 1.0, "Worth of setting off the last round.")
    end_lead: Float32 = weight(2.0, 1.0, "Added when well ahead, taken off when well behind.")
    end_rival_cards: Float32 = weight(0.1, 0.2, "Added per card that the rivals could still spend.")
    end_follow_up: Float32 = weight(
        0.5, 0.4, "Added per space that the last turn could still claim."
    )
    end_unfinished: Float32 = weight(-2.0, 0.4, "Added per ticket point that it would strand.")
    rival_tickets: Float32 = weight(0.9, 0.15, "A rival's ticket, as a share of the mean one.")
    lead_cards: Float32 = weight(0.5, 0.3, "A card that can still be spent, in judging the lead.")
    lead_cars: Float32 = weight(0.0, 0.2, "A car left, in judging the lead.")
    draw: Float32 = weight(1.0, 0.5, "Worth of a turn of drawing cards.")
    draw_best: Float32 = weight(0.5, 0.25, "Added per point of the best card on offer.")
    draw_hand: Float32 = weight(-0.1, 0.15, "Added per lane's worth of cards in hand.")
    draw_surplus: Float32 = weight(-0.5, 0.25, "Added per card beyond what cars and time can use.")
    draw_missing: Float32 = weight(0.1, 0.1, "Added per card that the plan lacks.")
    draw_late: Float32 = weight(-1.0, 0.7, "Added as the last three turns come near.")
    draw_lead: Float32 = weight(0.0, 0.5, "Added when well ahead, taken off when well behind.")
    draw_dry: Float32 = weight(0.0, 0.7, "Added when the deck and discards have run out.")
    wish_decay: Float32 = weight(
        0.2, 0.1, "How fast a lane's pull falls with each missing card.", 0
    )
    wish_ferry: Float32 = weight(1.5, 0.5, "Cards that the wild for a ferry counts as.", 0)
    wish_margin: Float32 = weight(0.5, 0.5, "Turns to spare, or a lane does not pull at all.")
    wish_floor: Float32 = weight(1.0, 0.5, "Added to a lane's worth before it pulls.")
    wish_car: Float32 = weight(0.0, 0.3, "Added per space.")
    wish_grey: Float32 = weight(0.0, 0.6, "Added if it is grey.")
    wish_invested: Float32 = weight(0.0, 0.4, "Added per card in hand for it.")
    wish_other_pile: Float32 = weight(
        0.5, 0.2, "What a grey lane's pull loses per card off the top pile.", 0
    )
    wish_wilds: Float32 = weight(0.5, 0.3, "Share of the spare wilds counted towards a lane.", 0, 1)
    card_needed: Float32 = weight(1.0, 0.3, "Worth of a card that the plan lacks.")
    card_needed_more: Float32 = weight(0.1, 0.12, "Added per card of its colour lacking.")
    card_wish: Float32 = weight(0.4, 0.15, "Worth per point of the strongest pull on its colour.")
    card_wish_again: Float32 = weight(0.4, 0.15, "The same, for a colour already drawn this turn.")
    card_pile: Float32 = weight(0.05, 0.08, "Worth per unreserved card of its colour in hand.")
    card_scarce: Float32 = weight(0.2, 0.25, "How much more a colour is worth when unlikely blind.")
    card_denial: Float32 = weight(0.0, 0.1, "Worth of a row card that the next seat collects.")
    card_pair: Float32 = weight(0.0, 0.15, "Added if the row shows the card twice.")
    card_blind: Float32 = weight(0.1, 0.2, "Bias towards drawing blind.")
    wild: Float32 = weight(1.0, 0.3, "Worth of a wild.")
    wild_ferry: Float32 = weight(1.0, 0.5, "Added if the plan lacks one for a ferry.")
    wild_best: Float32 = weight(0.7, 0.2, "Added per point of the most wanted colour.")
    wild_hurry: Float32 = weight(0.5, 0.5, "Added as time runs short for the plan.")
    wild_held: Float32 = weight(0.0, 0.2, "Taken off per wild in hand.")
    wild_forgone: Float32 = weight(
        1.5, 0.4, "Cost of a face-up wild per further card that it counts as."
    )
    tickets: Float32 = weight(-0.5, 0.8, "Worth of a turn of drawing tickets.")
    tickets_gain: Float32 = weight(1.0, 0.25, "Added per point expected from them.")
    tickets_plan: Float32 = weight(-0.7, 0.3, "Added per link still planned.")
    tickets_clock: Float32 = weight(0.0, 1.0, "Added per share of the game left.")
    tickets_lead: Float32 = weight(0.0, 0.5, "Added when well ahead, taken off when well behind.")
    tickets_cars: Float32 = weight(
        1.0, 0.15, "Cars that an unseen ticket needs, against an estimate.", 0
    )
