// Numbers and names as the page says them.

export const range = (count) => Array.from({ length: count }, (_, at) => at);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const percent = (share) => `${Math.round(100 * share)}%`;

export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : `${number < 0 ? "−" : "+"}${size}`;
}

/** A lane or a ticket, by its two ends. */
export function between(board, { start, end }) {
  return `${board.places[start].name} – ${board.places[end].name}`;
}

export function laneKind(lane) {
  const ferries = lane.ferries > 0 && `ferry, ${counted(lane.ferries, "wild")} needed`;
  return [`${lane.length} ${lane.colour}`, ferries, lane.tunnel && "tunnel"]
    .filter(Boolean)
    .join(", ");
}

export function cardsInWords(counts) {
  return Object.entries(counts)
    .map(([card, count]) => `${count} ${card}`)
    .join(" and ");
}
