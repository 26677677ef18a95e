// What all can see of each seat, and what it last did.

import { html } from "../dom.js";
import { seatDisc, seatPaint, smallCard, souvenir } from "../pieces.js";
import { icon } from "../symbols.js";
import { capital } from "../words.js";

export function seatName(view, seat) {
  const { name, human } = view.seats[seat - 1];
  if (!human) return capital(name);
  return view.seats.filter((each) => each.human).length === 1 ? "You" : `Player ${seat}`;
}

export function drawnCards(board, cards) {
  const blind = () => html("span.card.small.back", { role: "img", "aria-label": "a blind card" });
  return html(
    "span.cards",
    {},
    cards.map((card) => (card ? smallCard(board, card) : blind())),
  );
}

/** A turn in which no cards were drawn, for a narrow screen. */
function inBrief(board, { kind, lane }) {
  if (kind === "claim") return [icon("car"), `+${board.lanes[lane].points}`];
  const words = {
    keep_tickets: "tickets",
    build_station: "station",
    place_souvenirs: "stack",
    tunnel_failed: "gave up",
    pass: "passed",
  };
  return words[kind];
}

export function seatList(board, view) {
  const stacks = view.stacks.map(({ place }) => place);
  const count = (shape, number, title, is) =>
    html("span.count", { title, is }, icon(shape), number, html("span.unseen", {}, ` ${title}`));
  const entry = (player) => {
    const { seat, cars } = player;
    const last = view.log.findLast((each) => each.seat === seat);
    const score = view.result?.scores[seat - 1];
    return html(
      "li.seat",
      { ...seatPaint(seat), "data-seat": seat, "aria-current": seat === view.seat && "true" },
      html(
        ".who",
        {},
        seatDisc(seat),
        html("b", {}, seatName(view, seat)),
        score?.win_share > 0 && icon("crown"),
      ),
      html(
        "b.points",
        { title: score ? "Final score" : "Points so far, without tickets" },
        score?.total ?? player.points,
      ),
      html(
        ".counts",
        {},
        count("car", cars, "cars left", { low: cars <= board.rules.end_at_cars + 3 }),
        count("cards", player.cards, "cards"),
        count("ticket", player.tickets, "tickets"),
        board.rules.stations > 0 &&
          count("station", board.rules.stations - player.stations.length, "stations left"),
      ),
      html(
        "span.tokens",
        {},
        player.souvenirs.map((place) => souvenir(board, place, stacks)),
      ),
      last &&
        html(
          ".last",
          { title: last.text },
          last.cards.length > 0 && drawnCards(board, last.cards),
          html("span.brief", { "aria-hidden": true }, inBrief(board, last)),
          html("span.in-full", {}, last.text),
        ),
    );
  };
  return html(
    "ol.seats",
    { "aria-label": "Players", "--seats": view.seats.length, is: { many: view.seats.length > 3 } },
    view.seats.map(entry),
  );
}
