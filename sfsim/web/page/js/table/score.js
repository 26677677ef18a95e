// The final score, broken down.

import { html } from "../dom.js";
import { seatDisc, ticketFace } from "../pieces.js";
import { icon } from "../symbols.js";
import { capital } from "../words.js";
import { seatName } from "./seats.js";

export function outcome(view) {
  const winners = view.result.scores.filter((score) => score.win_share > 0);
  const names = winners.map(({ seat }) =>
    view.seats[seat - 1].human ? seatName(view, seat) : `${seatName(view, seat)} in seat ${seat}`,
  );
  const verb = winners.length > 1 ? "share the win" : names[0] === "You" ? "win" : "wins";
  return `${names.join(" and ")} ${verb} with ${winners[0].total}`;
}

export function scoreSheet(board, view) {
  const { scores, stalled } = view.result;
  const cells = (content) =>
    scores.map((score) => html("td", { is: { winner: score.win_share > 0 } }, content(score)));
  const row = (label, content, is) =>
    html("tr", { is }, html("th", { scope: "row" }, label), cells(content));
  const part = ([name]) =>
    row(capital(name), (score) => String(new Map(score.parts).get(name) ?? 0).replace("-", "−"));
  const head = ({ seat, win_share }) =>
    html(
      "th",
      { scope: "col", is: { winner: win_share > 0 } },
      win_share > 0 && icon("crown"),
      seatDisc(seat),
      html("span.name", {}, seatName(view, seat)),
    );
  const tickets = ({ seat, completed, failed }) =>
    html(
      ".seat-tickets",
      {},
      seatDisc(seat),
      html(
        "ul.tickets",
        { "aria-label": `Seat ${seat}’s tickets` },
        completed.map((ticket) =>
          ticketFace(
            board,
            ticket,
            [icon("tick"), html("span.unseen", {}, "Done: ")],
            { is: { done: true } },
            "li",
          ),
        ),
        failed.map((ticket) =>
          ticketFace(
            board,
            ticket,
            ["×", html("span.unseen", {}, "Failed: ")],
            { is: { failed: true } },
            "li",
          ),
        ),
      ),
    );
  const isTied = scores.some(
    (score) => !score.win_share && score.total === Math.max(...scores.map(({ total }) => total)),
  );
  return [
    html(
      "table.scores",
      {},
      html("thead", {}, html("tr", {}, html("td"), scores.map(head))),
      html(
        "tbody",
        {},
        scores[0].parts.map(part),
        row("Total", (score) => String(score.total).replace("-", "−"), { total: true }),
        scores[0].longest_path != null &&
          row("Spaces in the longest path", (score) => score.longest_path, { aside: true }),
      ),
    ),
    isTied &&
      html(
        "p.note",
        {},
        `The tie went by ${board.rules.tie_breaks.join(", then ").replaceAll("_", " ")}.`,
      ),
    stalled && html("p.note", {}, "The game ended because nobody could move."),
    html("details", {}, html("summary", {}, "Everyone’s tickets"), scores.map(tickets)),
  ];
}
