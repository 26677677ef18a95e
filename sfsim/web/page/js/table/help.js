// The rules in force, and the keys.

import { html } from "../dom.js";
import { dialog } from "../notices.js";
import { counted } from "../words.js";

export const TABLE_KEYS = [
  ["1 to 9", "Take a face-up card, or keep or drop an offered ticket"],
  ["D", "Draw blind from the deck"],
  ["T", "Draw tickets"],
  ["C", "List the routes that you can claim"],
  ["B", "Go to the board. Arrows move over it, and Enter picks"],
  ["+ and −", "Zoom"],
  ["Esc", "Close the panel"],
];

export function showHelp(board, keys) {
  const { rules } = board;
  const has = (feature) => board.lanes.some((lane) => lane[feature]);
  const facts = [
    `On your turn, take ${counted(rules.cards_per_turn, "card")}, claim a route${rules.stations ? ", build a station" : ""} or draw tickets.`,
    `A route costs its length in cards of its colour; grey takes any one colour, and wilds stand in. By length, routes score ${rules.route_points.join(", ")}.`,
    "A ticket scores if your routes join its ends, and counts against you if they do not.",
    has("ferries") && "A space with a star is a ferry, and takes a wild.",
    has("tunnel") && "A route with a toothed edge is a tunnel, and may cost more.",
    rules.stations > 0 &&
      `Click a place to build a station, which lends you one rival’s route from there. Each that you do not build scores ${rules.station_points}.`,
    board.places.some(({ attraction }) => attraction) &&
      `Each gold star that your routes touch scores ${rules.attraction_points}.`,
    board.places.some(({ district }) => district) &&
      "Joining all the places that show one number scores that district.",
    rules.longest_path_bonus > 0 && `The longest path scores ${rules.longest_path_bonus}.`,
    rules.most_tickets_bonus > 0 &&
      `Finishing the most tickets scores ${rules.most_tickets_bonus}.`,
    board.has_souvenirs &&
      `A route to a gold stack takes a souvenir. Sets of 1, 2, 3… different ones score ${rules.souvenir_points.slice(1).join(", ")}.`,
    `The last round begins when someone has ${counted(rules.end_at_cars, "car")} or fewer.`,
  ];
  const terms = (pairs) =>
    html(
      "dl",
      {},
      pairs.map(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]),
    );
  dialog(
    "How to play",
    html(
      "ul.facts",
      {},
      facts.filter(Boolean).map((fact) => html("li", {}, fact)),
    ),
    html("h3", {}, "Keys"),
    terms(keys.map(([key, meaning]) => [html("kbd", {}, key), meaning])),
    html(
      "details.rules",
      {},
      html("summary", {}, "Every rule of this game"),
      terms(
        board.rule_list.map(({ key, value, meaning }) => [
          html("code", {}, `${key} = ${value}`),
          meaning,
        ]),
      ),
    ),
  );
}
