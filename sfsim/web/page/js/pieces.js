// Cards, tickets, tokens and seat markers, as they appear off the board.

import { html } from "./dom.js";
import { icon, shapeOf } from "./symbols.js";
import { between, range } from "./words.js";

export const seatPaint = (seat) => ({ "--seat": `var(--seat-${seat})` });

export function paint(board, card) {
  const found = board.paints.find(({ name }) => name === card);
  return found ? { "--paint": found.paint, "--on-paint": found.is_light ? "#2a2118" : "#fff" } : {};
}

export function cardFace(board, card, attributes, tag = "span") {
  return html(
    `${tag}.card`,
    { ...paint(board, card), ...attributes, is: { wild: card === "wild", ...attributes?.is } },
    icon(shapeOf(board, card)),
    html("span.name", {}, card),
  );
}

export function smallCard(board, card) {
  const is = { small: true };
  return cardFace(board, card, { is, role: "img", "aria-label": card, title: card });
}

export function smallCards(board, counts) {
  const cards = Object.entries(counts).map(([card, n]) =>
    range(n).map(() => smallCard(board, card)),
  );
  return html("span.cards", {}, cards);
}

export function seatDisc(seat) {
  return html("span.disc", { ...seatPaint(seat), role: "img", "aria-label": `seat ${seat}` }, seat);
}

/** The letters on a place's souvenir: its initial, and a second where a stack shares that. */
export function souvenirMark(board, place, stacks) {
  const letters = (at) => [...board.places[at].name.replace(/^the\s+/i, "")];
  const [first, second = ""] = letters(place);
  const isShared = stacks.some((other) => other !== place && letters(other)[0] === first);
  return first.toUpperCase() + (isShared ? second : "");
}

export function souvenir(board, place, stacks) {
  const title = `${board.places[place].name} souvenir`;
  return html(
    "span.token",
    { title, role: "img", "aria-label": title },
    souvenirMark(board, place, stacks),
  );
}

/** `mark` is what ties it to its line on the map. */
export function ticketFace(board, number, mark, attributes, tag = "div") {
  const ticket = board.tickets[number];
  return html(
    `${tag}.ticket`,
    { "data-ticket": number, ...attributes, is: { long: ticket.long, ...attributes?.is } },
    html("span.mark", {}, mark),
    html("span.ends", {}, between(board, ticket), ticket.long && html("small", {}, " long")),
    html("span.worth", { title: "Points" }, ticket.points),
  );
}

export const ticketLetter = (at) => (at < 26 ? String.fromCharCode(65 + at) : String(at + 1));
