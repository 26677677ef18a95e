// Saying whose turn it is, and what they may do.

import { html } from "../dom.js";
import { seatDisc } from "../pieces.js";
import { outcome } from "../table/score.js";
import { seatName } from "../table/seats.js";

const PROMPTS = {
  keep_tickets: "Choose your tickets. They are drawn on the map.",
  place_souvenirs: "Click a place for a stack of souvenirs.",
  decline_tunnel: "The tunnel costs more.",
  pass: "You can only pass.",
};
const OFFERS = {
  draw_deck: "take cards",
  draw_row: "take cards",
  claim: "claim a glowing route",
  build_station: "build a station",
  draw_tickets: "draw tickets",
};

export function whatToDo({ actions, log, turn }) {
  const kinds = new Set(actions.map(({ kind }) => kind));
  const forced = Object.keys(PROMPTS).find((kind) => kinds.has(kind));
  if (forced) return PROMPTS[forced];
  if (log.at(-1)?.turn === turn) return "Take another card.";
  const offers = [
    ...new Set(
      Object.keys(OFFERS)
        .filter((kind) => kinds.has(kind))
        .map((kind) => OFFERS[kind]),
    ),
  ];
  return `You may ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(offers)}.`;
}

export function turnBanner(view) {
  if (view.result)
    return html(
      ".banner",
      {},
      html(".says", {}, html("b", {}, "Game over"), html("span", {}, `${outcome(view)}.`)),
    );
  const isMine = view.seat === view.viewer && view.seats[view.seat - 1].human;
  const name = seatName(view, view.seat);
  const last = view.log.at(-1);
  return html(
    ".banner",
    { is: { mine: isMine } },
    seatDisc(view.seat),
    html(
      ".says",
      {},
      html("b", {}, name === "You" ? "Your turn" : `${name} to move`),
      html("span", {}, isMine ? whatToDo(view) : last && `Seat ${last.seat} ${last.text}.`),
    ),
    view.last_round && html("strong.final", {}, "Last round"),
  );
}
