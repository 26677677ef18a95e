// The controls of the position editor. Each changes the draft through `editor.edit`.

import { button, field, html, segments, select } from "../dom.js";
import { cardFace, seatDisc, souvenir, ticketFace, ticketLetter } from "../pieces.js";
import { panel } from "../table/choices.js";
import { between, counted, range } from "../words.js";

const cardNames = (board) => [...board.colours, "wild"];

export function seatPicker(label, { draft }, chosen, onpick) {
  return segments(
    label,
    draft.fields.seats.map((_, at) => [at + 1, seatDisc(at + 1)]),
    chosen,
    onpick,
  );
}

export function rowEditor(editor) {
  const { board, draft } = editor;
  const { row } = draft.fields;
  const slot = (at) => {
    const attributes = {
      type: "button",
      "data-key": `row ${at}`,
      onclick: () => editor.open({ slot: Math.min(at, row.length) }),
    };
    if (at >= row.length)
      return html("button.card.gap", { ...attributes, "aria-label": "Add a face-up card" }, "+");
    return cardFace(
      board,
      row[at],
      { ...attributes, "aria-label": `Change the face-up ${row[at]}`, ...editor.markOn(row[at]) },
      "button",
    );
  };
  return html(
    "section.supply",
    {},
    html("h2", {}, "Face-up cards"),
    html(".row", {}, range(board.rules.row_size).map(slot)),
  );
}

/** Filling one slot moves on to the next empty one, so the row takes one click a card. */
export function rowPalette(editor, slot) {
  const { board, draft } = editor;
  const put = (card) => {
    const { row } = draft.fields;
    row[slot] = card;
    editor.edit(() => {}, row.length < board.rules.row_size ? { slot: row.length } : null);
  };
  const option = (card) =>
    cardFace(
      board,
      card,
      { type: "button", "data-key": `palette ${card}`, onclick: () => put(card) },
      "button",
    );
  const empty = () => editor.edit(() => draft.fields.row.splice(slot, 1), null);
  return panel(
    `Face-up card ${slot + 1}`,
    () => editor.open(null),
    html(".palette", {}, cardNames(board).map(option)),
    slot < draft.fields.row.length && html(".buttons", {}, button("No card here", empty)),
  );
}

export function handEditor(editor) {
  const { board, draft } = editor;
  const pile = (card) => {
    const count = new Map(Object.entries(draft.fields.hand)).get(card) ?? 0;
    const change = (by) => () => editor.edit(() => draft.addCards(card, by));
    const attributes = {
      type: "button",
      "data-key": `more ${card}`,
      "aria-label": `Add a ${card} card: ${count} held`,
      is: { absent: !count },
      onclick: change(1),
    };
    const face = cardFace(board, card, attributes, "button");
    if (count) face.append(html("span.number", {}, count));
    return html(
      ".pile",
      {},
      face,
      button("−", change(-1), {
        "data-key": `fewer ${card}`,
        "aria-label": `Remove a ${card} card`,
        "aria-disabled": !count,
      }),
    );
  };
  return html(
    "section.hand",
    {},
    html("h2", {}, "Your hand ", html("small", {}, "click a card to add one")),
    html(".row", {}, cardNames(board).map(pile)),
  );
}

export function ticketEditor(editor) {
  const { board, draft } = editor;
  const { tickets, offered } = draft.fields;
  const list = (key, label, first) => {
    const free = range(board.tickets.length).filter(
      (ticket) => !tickets.includes(ticket) && !offered.includes(ticket),
    );
    const options = free
      .map((ticket) => [
        ticket,
        `${between(board, board.tickets[ticket])} (${board.tickets[ticket].points})`,
      ])
      .sort((a, b) => a[1].localeCompare(b[1]));
    const toggle = (ticket) => editor.edit(() => draft.toggle(key, ticket));
    const one = (ticket, at) =>
      html(
        ".entered-ticket",
        {},
        ticketFace(board, ticket, ticketLetter(first + at)),
        button("×", () => toggle(ticket), {
          is: { close: true },
          "aria-label": `Remove ${between(board, board.tickets[ticket])}`,
        }),
      );
    return [
      html(".tickets", {}, draft.fields[key].map(one)),
      select(label, [["", `${label}…`], ...options], "", toggle),
    ];
  };
  const ondrawn = (drawn) => editor.edit(() => (draft.fields.drawn = drawn));
  const taken = range(board.rules.cards_per_turn).map((count) => [count, count]);
  const isUnderWay = offered.length > 0 || draft.fields.drawn > 0;
  return html(
    "section.panel",
    {},
    html("h2", {}, "Your tickets", html("small", {}, "finished ones too")),
    list("tickets", "Add a ticket", 0),
    html(
      "details.house-rules",
      {
        open: isUnderWay || Boolean(editor.showsTurn),
        ontoggle: ({ target }) => (editor.showsTurn = target.open),
      },
      html("summary", {}, "My turn has already begun"),
      field("Cards taken so far", segments("Cards taken", taken, draft.fields.drawn ?? 0, ondrawn)),
      field("Or tickets to choose from", list("offered", "Add a drawn ticket", tickets.length)),
    ),
  );
}

export function seatEditor(editor) {
  const { board, draft, table } = editor;
  const stacks = table.stacks.map(({ place }) => place);
  const one = (entered, at) => {
    const isMine = at + 1 === draft.fields.seat;
    const count = (key) => {
      const onchange = ({ target }) =>
        editor.edit(() => (entered[key] = target.value === "" ? null : Number(target.value)));
      return isMine
        ? html("span")
        : html("input", {
            type: "number",
            min: 0,
            value: entered[key],
            placeholder: "?",
            "aria-label": `Seat ${at + 1}’s ${key}`,
            "data-key": `${key} ${at}`,
            onchange,
          });
    };
    const cars =
      board.rules.cars - entered.lanes.reduce((sum, lane) => sum + board.lanes[lane].length, 0);
    const tokens = html(
      "span.tokens",
      {},
      table.seats[at].souvenirs.map((place) => souvenir(board, place, stacks)),
    );
    return html(
      ".rival",
      {},
      seatDisc(at + 1),
      html("span", {}, isMine && html("b", {}, "You, "), counted(cars, "car"), tokens),
      count("cards"),
      count("tickets"),
    );
  };
  return html(
    "section.panel",
    {},
    field(
      "Your seat, which is to move",
      seatPicker("Your seat", editor, draft.fields.seat, (seat) =>
        editor.edit(() => (draft.fields.seat = seat)),
      ),
    ),
    html(
      ".rival.label",
      { "aria-hidden": true },
      html("span"),
      html("span"),
      html("span", {}, "cards"),
      html("span", {}, "tickets"),
    ),
    draft.fields.seats.map(one),
  );
}

export function placeEditor(editor, place) {
  const { board, draft, table } = editor;
  const { name, souvenir_site: isSite } = board.places[place];
  const isSpare = draft.fields.spare_stacks.includes(name);
  const check = (label, checked, change) =>
    html(
      "label.check",
      {},
      html("input", {
        type: "checkbox",
        checked,
        "data-key": label,
        onchange: () => editor.edit(change),
      }),
      label,
    );
  const shown = table.seats.map(({ souvenirs }) => souvenirs.map((at) => board.places[at].name));
  const holder = ({ seat, souvenirs }) =>
    check(`Seat ${seat}`, souvenirs.includes(place), () => draft.toggleSouvenir(name, seat, shown));
  const builder = table.seats.find(({ stations }) => stations.includes(place))?.seat;
  const controls = [
    !isSite &&
      board.spare_stacks > 0 &&
      check("A spare stack was placed here", isSpare, () => draft.toggleStack(name)),
    (isSite || isSpare) &&
      field(
        "Who holds its souvenir",
        html(".side-by-side", {}, table.seats.map(holder)),
        html("span.note", {}, "Until you say, this is guessed from the routes."),
      ),
    board.rules.stations > 0 &&
      field(
        "A station of seat",
        seatPicker("Station", editor, builder, (seat) =>
          editor.edit(() => draft.give("stations", name, seat)),
        ),
      ),
  ].filter(Boolean);
  return controls.length ? panel(name, () => editor.open(null), controls) : null;
}
