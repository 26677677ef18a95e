// Moves ranked by the analysis.

import { html } from "../dom.js";
import { capital, percent, signed } from "../words.js";

const FEW = 5;

/** These go above an analysis. */
export const warningNotes = (warnings) => warnings.map((text) => html("p.problem", {}, text));

/** `onpick` gets a move. Moves that read the same, as two red cards of the row do, are listed once. */
export function moveList(moves, onpick, chosen, most = FEW) {
  const distinct = moves.filter(
    (move, at) =>
      moves.findIndex((other) => other.move === move.move) === at || move.index === chosen,
  );
  const one = (move) => {
    const isBest = move === moves[0];
    const doubt = `95% interval: ${signed(-100 * move.loss_high, 1)} to ${signed(-100 * move.loss_low, 1)}`;
    return html(
      "button.move",
      {
        type: "button",
        "data-key": `move ${move.index}`,
        "aria-pressed": move.index === chosen,
        "--share": percent(move.win_share),
        onclick: () => onpick(move),
      },
      html("span.words", {}, capital(move.move)),
      html("b", { title: "Win chance" }, percent(move.win_share)),
      html("small", { title: !isBest && doubt }, isBest ? "best" : signed(-100 * move.loss, 1)),
      html("small", { title: "Expected margin, in points of score" }, signed(move.margin)),
    );
  };
  const rest = distinct.slice(most);
  return html(
    ".moves",
    {},
    html(
      ".move.heads",
      { "aria-hidden": true },
      html("span"),
      ["win", "loss", "margin"].map((head) => html("small", {}, head)),
    ),
    distinct.slice(0, most).map(one),
    rest.length > 0 &&
      html(
        "details",
        { open: rest.some(({ index }) => index === chosen) },
        html("summary", {}, `${rest.length} more`),
        rest.map(one),
      ),
  );
}
