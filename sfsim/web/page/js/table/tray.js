// The decks, the face-up row and the hand.

import { html } from "../dom.js";
import { cardFace } from "../pieces.js";
import { icon } from "../symbols.js";
import { cardsInWords, counted } from "../words.js";
import { seatName } from "./seats.js";

export function supply(board, view, actions, play, flagged) {
  const control = (key, label, matches) => {
    const action = actions.find(matches);
    const marks = flagged.filter((each) => matches(each.action));
    return {
      type: "button",
      "data-key": key,
      "aria-label": label,
      title: label,
      "aria-disabled": !action, // unlike `disabled`, this keeps the keyboard's place
      "data-flag": marks[0]?.text,
      is: Object.fromEntries(marks.slice(0, 1).map(({ kind }) => [kind, true])),
      onclick: () => action && play(action),
    };
  };
  const faceUp = (card, slot) =>
    card === null
      ? html("span.card.gap")
      : cardFace(
          board,
          card,
          control(
            `row ${slot}`,
            `Take ${card} (${slot + 1})`,
            (a) => a.kind === "draw_row" && a.slot === slot,
          ),
          "button",
        );
  const discarded = Object.values(view.discards).reduce((sum, count) => sum + count, 0);
  return html(
    "section.supply",
    { "aria-label": "Cards and tickets to take" },
    html("h2", { title: `Discards: ${cardsInWords(view.discards) || "none"}` }, "Take"),
    html(
      ".row",
      {},
      html(
        "button.card.back",
        control(
          "deck",
          `Draw blind (D): ${counted(view.deck, "card")} in the deck, and ${discarded} to reshuffle`,
          (a) => a.kind === "draw_deck",
        ),
        icon("car"),
        html("span.name", {}, "deck"),
        html("span.number", {}, view.deck || (discarded ? `↻${discarded}` : 0)),
      ),
      view.row.map(faceUp),
      html(
        "button.card.ticket-deck",
        control(
          "tickets",
          `Draw tickets (T): ${view.tickets_left} left`,
          (a) => a.kind === "draw_tickets",
        ),
        icon("ticket"),
        html("span.name", {}, "tickets"),
        html("span.number", {}, view.tickets_left),
      ),
    ),
  );
}

/** Cards of which there are more than in the view `before` are shown arriving. */
export function hand(board, view, before) {
  if (!view.hand)
    return html("section.hand", {}, html("h2", {}, "Hand"), html("p.none", {}, "Hidden"));
  const old = before?.viewer === view.viewer ? before.hand : view.hand;
  const pile = (card) => {
    const count = view.hand[card];
    const is = { several: count > 1, fresh: count > (old[card] ?? 0) };
    const face = cardFace(board, card, { is, role: "img", "aria-label": `${count} ${card}` });
    face.append(html("span.number", {}, count));
    return face;
  };
  const held = [...board.colours, "wild"].filter((card) => Object.hasOwn(view.hand, card));
  return html(
    "section.hand",
    {},
    html("h2", {}, `${owner(view)} hand`),
    held.length ? html(".row", {}, held.map(pile)) : html("p.none", {}, "No cards"),
  );
}

export function owner(view) {
  const name = seatName(view, view.viewer);
  return name === "You" ? "Your" : `Seat ${view.viewer}’s`;
}
