// The panel in which a move is put together. It only ever picks among the server's legal actions.
//
// `draft` is what has been chosen so far, and `table` takes a changed draft or the finished move.

import { button, field, html, primary, segments } from "../dom.js";
import { smallCard, smallCards, souvenir, ticketFace, ticketLetter } from "../pieces.js";
import { between, cardsInWords, counted, laneKind } from "../words.js";
import { seatName } from "./seats.js";

const FEW_PAYMENTS = 6;

export function choicePanel(table) {
  const { draft, actions } = table;
  const has = (kind) => actions.some((action) => action.kind === kind);
  if (has("keep_tickets")) return keepTickets(table);
  if (has("decline_tunnel")) return tunnel(table);
  if (has("pass")) return panel("No move is open to you", null, confirm(table, "Pass", actions[0]));
  if (draft.lane != null) return claim(table);
  if (draft.place != null) return atPlace(table);
  return draft.listing ? listing(table) : null;
}

export function panel(title, onclose, ...content) {
  const close = onclose && button("×", onclose, { is: { close: true }, "aria-label": "Close" });
  return html(
    "section.panel.choice",
    { "aria-label": title },
    html("header", {}, html("h2", {}, title), close),
    content,
  );
}

function confirm(table, label, action, ...others) {
  const attributes = { "data-key": "confirm", disabled: !action };
  return html(
    ".buttons",
    {},
    primary(label, () => table.play(action), attributes),
    others,
  );
}

/** The actions that differ in one field, as a row of buttons; and those that fit the one chosen. */
function narrow(table, actions, name, label, show) {
  const text = (action) => JSON.stringify(action[name]);
  const options = [...new Map(actions.map((action) => [text(action), action[name]]))];
  const chosen = options.some(([key]) => key === table.draft[name])
    ? table.draft[name]
    : options[0][0];
  const isCut = !table.draft.showAll && options.length > FEW_PAYMENTS + 1;
  const shown = options.filter(([key], at) => !isCut || at < FEW_PAYMENTS || key === chosen);
  const row = segments(
    label,
    shown.map(([key, value]) => [key, show(value)]),
    chosen,
    (key) => table.amend({ [name]: key }),
  );
  if (isCut) row.append(button("More…", () => table.amend({ showAll: true })));
  return [field(label, row), actions.filter((action) => text(action) === chosen)];
}

/** The cheapest comes first: the fewest wilds, and then the colour of which least is left over. */
function payment(table, actions, label = "Pay with") {
  const { board, view } = table;
  const spare = ({ paid }) => Object.keys(paid).reduce((sum, card) => sum + view.hand[card], 0);
  const sorted = actions.toSorted(
    (a, b) => (a.paid.wild ?? 0) - (b.paid.wild ?? 0) || spare(a) - spare(b),
  );
  const show = (paid) =>
    html(
      "span.payment",
      { role: "img", "aria-label": cardsInWords(paid) },
      Object.entries(paid).map(([card, n]) => [html("b", {}, n), smallCard(board, card)]),
    );
  return narrow(table, sorted, "paid", label, show);
}

function claim(table) {
  const { board, view, draft } = table;
  const lane = board.lanes[draft.lane];
  const ways = table.actions.filter(
    (action) => action.kind === "claim" && action.lane === draft.lane,
  );
  const twins = lane.twins.map((at) => [at, laneKind(board.lanes[at])]);
  const about = [
    html("p.note", {}, `${laneKind(lane)} · ${counted(lane.points, "point")}`),
    twins.length > 1 && segments("Lane", twins, draft.lane, (at) => table.pick({ lane: at })),
  ];
  const close = () => table.pick(null);
  if (!ways.length)
    return panel(between(board, lane), close, about, html("p", {}, whyNot(table, lane)));
  const stacks = view.stacks.map(({ place }) => place);
  const tokens = (places) =>
    places.map((place) => [souvenir(board, place, stacks), board.places[place].name]);
  const [payments, paid] = payment(table, ways);
  const [souvenirs, [action]] = narrow(table, paid, "souvenirs", "Souvenir", tokens);
  const risk =
    lane.tunnel &&
    html(
      "p.note",
      {},
      `${counted(board.rules.tunnel_cards, "card")} will be turned up. Each that matches your payment, or is wild, costs one more.`,
    );
  return panel(
    between(board, lane),
    close,
    about,
    payments,
    action.souvenirs.length > 0 && souvenirs,
    risk,
    confirm(table, lane.tunnel ? "Try the tunnel" : "Claim", action),
  );
}

function whyNot({ view, draft, actions }, lane) {
  const holder = view.seats.find(({ lanes }) => lanes.includes(draft.lane));
  const own = view.seats[view.viewer - 1];
  if (holder) return `Claimed by seat ${holder.seat} (${seatName(view, holder.seat)}).`;
  if (view.closed.includes(draft.lane))
    return "Closed: with so few players, only one of these lanes is used.";
  if (!actions.length) return "Free.";
  if (lane.twins.some((twin) => own.lanes.includes(twin))) return "You have the lane beside it.";
  if (view.turn === 0) return "Routes are claimed once the set-up is done.";
  if (view.log.at(-1)?.turn === view.turn)
    return "You have begun to take cards, so this must wait a turn.";
  if (own.cars < lane.length) return `You have only ${counted(own.cars, "car")} left.`;
  return "You do not hold the cards for it yet.";
}

function atPlace(table) {
  const { board, view, draft } = table;
  const { name, district, attraction } = board.places[draft.place];
  const here = table.actions.filter((action) => action.place === draft.place);
  const close = () => table.pick(null);
  if (here[0]?.kind === "place_souvenirs")
    return panel(name, close, confirm(table, "Place the stack here", here[0]));
  const left = view.stacks.find(({ place }) => place === draft.place)?.left;
  const builder = view.seats.find(({ stations }) => stations.includes(draft.place));
  const facts = [
    left != null && `${counted(left, "souvenir")} left.`,
    view.seats[view.viewer - 1]?.souvenirs.includes(draft.place) && "You have one.",
    district > 0 && `District ${district}.`,
    attraction && `An attraction, worth ${counted(board.rules.attraction_points, "point")}.`,
    builder && `Seat ${builder.seat} has a station here.`,
    here.length > 0 &&
      `A station lends you one rival’s route from here, and costs you ${counted(board.rules.station_points, "point")}.`,
  ];
  const about = html("p.note", {}, facts.filter(Boolean).join(" "));
  if (!here.length) {
    const lanes = board.lanes.flatMap((lane, at) =>
      lane.start === draft.place || lane.end === draft.place ? [at] : [],
    );
    return panel(name, close, about, laneButtons(table, lanes));
  }
  const [payments, [action]] = payment(table, here);
  return panel(name, close, about, payments, confirm(table, "Build a station", action));
}

function laneButtons(table, lanes) {
  const { board } = table;
  const one = (lane) =>
    html(
      "button",
      { type: "button", onclick: () => table.pick({ lane }) },
      html("span", {}, between(board, board.lanes[lane])),
      html("small", {}, laneKind(board.lanes[lane])),
    );
  return html(".menu", {}, lanes.map(one));
}

function listing(table) {
  const lanes = [
    ...new Set(table.actions.filter(({ kind }) => kind === "claim").map(({ lane }) => lane)),
  ];
  const longestFirst = lanes.toSorted(
    (a, b) => table.board.lanes[b].length - table.board.lanes[a].length,
  );
  return panel(
    "Routes you can claim",
    () => table.pick(null),
    lanes.length ? laneButtons(table, longestFirst) : html("p", {}, "None just now."),
  );
}

export const keptTickets = ({ draft, view }) => draft.kept ?? view.offered;

function keepTickets(table) {
  const { board, view, actions } = table;
  const kept = keptTickets(table);
  const action = actions.find(
    (each) => each.kept.length === kept.length && each.kept.every((t) => kept.includes(t)),
  );
  const fewest = Math.min(...actions.map((each) => each.kept.length));
  const one = (ticket, at) => {
    const isKept = kept.includes(ticket);
    const onclick = () =>
      table.amend({ kept: isKept ? kept.filter((t) => t !== ticket) : [...kept, ticket] });
    const attributes = {
      type: "button",
      role: "checkbox",
      "aria-checked": isKept,
      "data-key": `offer ${at}`,
      onclick,
    };
    return ticketFace(board, ticket, ticketLetter(view.tickets.length + at), attributes, "button");
  };
  return panel(
    fewest ? `Keep at least ${counted(fewest, "ticket")}` : "Keep any tickets",
    null,
    html(".tickets", {}, view.offered.map(one)),
    confirm(
      table,
      `Keep ${counted(kept.length, "ticket")}`,
      action,
      html("span.note", {}, "Click one to drop it."),
    ),
  );
}

const tunnelTitle = (board, { lane, hits }) =>
  `${between(board, board.lanes[lane])} costs ${hits} more`;

function tunnelCards(board, { paid, revealed }) {
  const turned = html(
    "span.cards",
    {},
    revealed.map((card) => smallCard(board, card)),
  );
  return html(
    ".side-by-side",
    {},
    field("Laid down", smallCards(board, paid)),
    field("Turned up", turned),
  );
}

/** The tunnel or the tickets that a seat has to decide on, for someone who only looks on. */
export function pendingChoice(board, { tunnel, offered, tickets }) {
  if (tunnel)
    return html(
      "section.panel",
      {},
      html("h2", {}, tunnelTitle(board, tunnel)),
      tunnelCards(board, tunnel),
    );
  const faces = offered.map((ticket, at) =>
    ticketFace(board, ticket, ticketLetter(tickets.length + at)),
  );
  return (
    faces.length > 0 &&
    html("section.panel", {}, html("h2", {}, "Tickets to choose from"), html(".tickets", {}, faces))
  );
}

function tunnel(table) {
  const { board, view, actions } = table;
  const ways = actions.filter(({ kind }) => kind === "pay_tunnel");
  const giveUp = () => table.play(actions.find(({ kind }) => kind === "decline_tunnel"));
  const cards = tunnelCards(board, view.tunnel);
  const title = tunnelTitle(board, view.tunnel);
  if (!ways.length) {
    return panel(
      title,
      null,
      cards,
      html("p", {}, "You cannot pay that. You keep your cards, and the turn ends."),
      html(".buttons", {}, primary("Give up", giveUp, { "data-key": "confirm" })),
    );
  }
  const [payments, [action]] = payment(table, ways, "Pay the extra with");
  return panel(
    title,
    null,
    cards,
    payments,
    confirm(table, "Pay and claim", action, button("Give up", giveUp)),
  );
}
