// The tickets that a seat holds, and the log of the game.

import { html } from "../dom.js";
import { seatDisc, ticketFace, ticketLetter } from "../pieces.js";
import { icon } from "../symbols.js";
import { between } from "../words.js";
import { owner } from "./tray.js";

export function heldTickets(board, view) {
  if (!view.tickets.length) return null;
  const one = ({ ticket, done }, at) => {
    const mark = done ? [icon("tick"), html("span.unseen", {}, "Done: ")] : ticketLetter(at);
    return ticketFace(
      board,
      ticket,
      mark,
      { tabindex: 0, "data-key": `ticket ${ticket}`, is: { done, failed: !done && view.result } },
      "li",
    );
  };
  const done = view.tickets.filter((each) => each.done).length;
  const borrowed = view.borrowed.map((lane) => between(board, board.lanes[lane])).join(", ");
  return html(
    "section.panel.held",
    {},
    html(
      "h2",
      {},
      `${owner(view)} tickets`,
      html("small", {}, `${done} of ${view.tickets.length} done`),
    ),
    html("ul.tickets", {}, view.tickets.map(one)),
    borrowed && html("p.note", {}, `Stations borrow ${borrowed}.`),
  );
}

/** The turns that were played since the viewer's last. */
export function sinceOwnTurn({ log, viewer, turn }) {
  const before = log.filter((entry) => entry.seat !== viewer || entry.turn !== turn);
  return before.slice(before.findLastIndex((entry) => entry.seat === viewer) + 1).slice(-5);
}

export function gameLog(view) {
  if (!view.log.length) return null;
  const news = sinceOwnTurn(view);
  const one = (entry) =>
    html(
      "li",
      { is: { news: news.includes(entry) } },
      seatDisc(entry.seat),
      html("span", {}, entry.text),
    );
  return html(
    "section.panel.log",
    {},
    html("h2", {}, "Moves"),
    html("ol", { tabindex: 0, "data-key": "log" }, view.log.toReversed().map(one)),
  );
}
