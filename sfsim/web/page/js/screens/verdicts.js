// What a review says: of one decision, of a second try at it, and of the mistakes as a whole.

import { button, html, primary, segments } from "../dom.js";
import { seatDisc } from "../pieces.js";
import { moveList, warningNotes } from "../table/moves.js";
import { seatName } from "../table/seats.js";
import { capital, percent, signed } from "../words.js";
import { whatToDo } from "./prompt.js";

const NEAR_ENOUGH = 0.015; // of win chance
const NEAR_POINTS = 2; // of margin, where win chances tie
const DECIDED = 0.02; // from a win chance of 0 or 1
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const badge = (grade) => html(`span.grade.${grade}`, { title: grade }, SIGNS[grade]);

/** What a move loses against the best: win chance or, where that is decided, points of margin. */
function costOf({ loss, margin }, { best_win_share: share, best_margin: most }, ending = " to win") {
  return loss < NEAR_ENOUGH && Math.min(share, 1 - share) < DECIDED
    ? { isSmall: most - margin < NEAR_POINTS, words: `${signed(margin - most)} points` }
    : { isSmall: loss < NEAR_ENOUGH, words: `${signed(-100 * loss)}%${ending}` };
}

function box(view, note, ...content) {
  const when = view.turn ? `Turn ${view.turn}` : "Set-up";
  const heading = html(
    "h2",
    {},
    view.seat && seatDisc(view.seat),
    view.seat ? `${when} · ${seatName(view, view.seat)}` : "The end",
    note,
  );
  return html("section.panel.verdict", { "aria-live": "polite" }, heading, content);
}

function moveLine(kind, label, words, share) {
  return html(
    `.line.${kind}`,
    {},
    html("span.label", {}, label),
    html("span", {}, capital(words)),
    html("b", { title: "Win chance" }, percent(share)),
  );
}

export function plainNote(view, ...content) {
  return box(view, null, content);
}

export function verdictPanel(view, verdict, review) {
  const { grade } = verdict;
  const isBest = verdict.played === verdict.best;
  const moves = review.listsMoves && verdict.moves;
  const note = html(
    "small",
    {},
    grade
      ? [badge(grade), `${capital(grade)}, ${costOf(verdict, verdict).words}`]
      : isBest
        ? "The best move"
        : "A fair move",
  );
  return box(
    view,
    note,
    moveLine("played", "Played", verdict.played, verdict.win_share),
    !isBest && moveLine("best", "Best", verdict.best, verdict.best_win_share),
    verdict.reason && html("p.reason", {}, capital(verdict.reason)),
    moves && moveList(moves, ({ index }) => review.point(index), review.pointed),
    view.actions.length > 1 &&
      html(
        ".buttons",
        {},
        button("Retry", () => review.retry(true), { is: { primary: Boolean(grade) } }),
        button("All moves", () => review.listMoves(!moves), { "aria-expanded": Boolean(moves) }),
      ),
  );
}

function judge(tried, verdict) {
  const { move, loss_low: leastLoss } = tried;
  const cost = costOf(tried, verdict);
  if (move === verdict.best) return [true, "Yes, that is the best move."];
  if (cost.isSmall) return [true, "Yes, that is about as good as the best."];
  if (move === verdict.played) return [false, "That is what was played. There is better."];
  return [false, `There ${leastLoss > 0 ? "is" : "may be"} better: this is ${cost.words}.`];
}

/** `attempt` has nothing until a move is tried, and then that `move` as the analysis ranks it. */
export function retryPanel(view, verdict, { move, isWeighing }, review) {
  const reveal = button("Show the answer", () => review.retry(false));
  if (isWeighing) return box(view, null, html("p.thinking", {}, "Playing out your move…"));
  if (!move) {
    return box(
      view,
      html("small", {}, "Find the best move"),
      html("p", {}, whatToDo(view)),
      html(".buttons", {}, reveal),
    );
  }
  const [isRight, judgement] = judge(move, verdict);
  return box(
    view,
    html("small", {}, isRight ? "Solved" : "Not yet"),
    moveLine(isRight ? "best" : "played", "Tried", move.move, move.win_share),
    html("p.reason", {}, judgement),
    html(
      ".buttons",
      {},
      isRight
        ? primary("Retry the next mistake", () => review.retryNext())
        : primary("Try again", () => review.retry(true)),
      reveal,
    ),
  );
}

export function mistakeList(view, review) {
  const { mistakes, seats, focus, total, verdicts } = review;
  const one = ({ decision, turn, seat, grade, played, ...verdict }) =>
    html(
      "button",
      {
        type: "button",
        "data-key": `mistake ${decision}`,
        "aria-current": decision === review.at && "true",
        onclick: () => review.go(decision),
      },
      badge(grade),
      !focus && seatDisc(seat),
      html("span", {}, `${turn ? `Turn ${turn}` : "Set-up"}: ${played}`),
      html("b", {}, costOf(verdict, verdict, "").words),
    );
  const options = [[null, "All"], ...seats.map((seat) => [seat, seatDisc(seat)])];
  const isDone = verdicts.length === total;
  return html(
    "section.panel.mistakes",
    {},
    html(
      "h2",
      {},
      "Mistakes",
      seats.length > 1 &&
        segments("Whose mistakes", options, focus, (seat) => review.focusOn(seat)),
    ),
    warningNotes(review.warnings),
    !isDone &&
      html(
        "label.note",
        {},
        `Reviewing: ${verdicts.length} of ${total ?? "the"} decisions`,
        html("progress", { value: verdicts.length, max: total ?? 1 }),
      ),
    mistakes.length
      ? html(".menu", {}, mistakes.map(one))
      : isDone && html("p.note", {}, "None that the rollouts can tell from chance."),
    mistakes.length > 0 &&
      !review.attempt &&
      html(
        ".buttons",
        {},
        button("Retry them, answers hidden", () => review.retryNext(-1)),
      ),
    review.lesson,
  );
}
