// A position as it is being entered. `fields` is what the server reads, with the keys of a position file.

import { range } from "../words.js";

/** What a file may say that the editor does not show. It would be wrong after any change. */
const OUTDATED = ["discards", "turn", "turns_left", "tickets_left"];

const toggled = (list, item) =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

export class Draft {
  constructor(board, players, fields) {
    this.board = board;
    this.fields = {
      seat: 1,
      hand: {},
      tickets: [],
      offered: [],
      row: [],
      spare_stacks: [],
      seats: [],
      ...fields,
    };
    this.fields.seats = range(players).map((at) => ({ lanes: [], ...this.fields.seats[at] }));
    this.fields.seat = Math.min(this.fields.seat, players);
    this.dropWhatTheBoardLacks();
  }

  /** House rules may have taken away a colour, a lane or a ticket since it was entered. */
  dropWhatTheBoardLacks() {
    const { board, fields } = this;
    const isCard = (card) => card === "wild" || board.colours.includes(card);
    fields.row = fields.row.filter(isCard).slice(0, board.rules.row_size);
    fields.hand = Object.fromEntries(Object.entries(fields.hand).filter(([card]) => isCard(card)));
    for (const key of ["tickets", "offered"])
      fields[key] = fields[key].filter((ticket) => board.tickets[ticket]);
    if (!board.spare_stacks) fields.spare_stacks = [];
    for (const seat of fields.seats) {
      seat.lanes = seat.lanes.filter((lane) => board.lanes[lane]);
      if (!board.rules.stations) delete seat.stations;
      if (!board.has_souvenirs) delete seat.souvenirs;
    }
  }

  /** As the server takes it: the own seat's counts follow from the hand and the tickets. */
  get request() {
    const { seat, seats } = this.fields;
    return {
      ...this.fields,
      seats: seats.map((each, at) =>
        at + 1 === seat ? { ...each, cards: null, tickets: null } : each,
      ),
    };
  }

  /** As much of a table's view as the board needs. */
  get table() {
    const numbers = (names = []) =>
      names.map((name) => this.board.places.findIndex((place) => place.name === name));
    const spare = numbers(this.fields.spare_stacks);
    return {
      viewer: this.fields.seat,
      seats: this.fields.seats.map((each, at) => ({
        seat: at + 1,
        lanes: each.lanes,
        stations: numbers(each.stations),
        souvenirs: numbers(each.souvenirs),
      })),
      stacks: this.board.places.flatMap(({ souvenir_site }, place) =>
        souvenir_site || spare.includes(place) ? [{ place }] : [],
      ),
    };
  }

  touch() {
    for (const key of OUTDATED) delete this.fields[key];
    for (const seat of this.fields.seats) delete seat.seen;
  }

  /** Give a lane or a station to one seat, or take it back if that seat has it. */
  give(key, item, seat) {
    for (const [at, each] of this.fields.seats.entries()) {
      const held = each[key] ?? [];
      each[key] = at + 1 === seat ? toggled(held, item) : held.filter((other) => other !== item);
    }
  }

  toggle(key, item) {
    this.fields[key] = toggled(this.fields[key], item);
  }

  toggleStack(name) {
    this.toggle("spare_stacks", name);
    for (const seat of this.fields.seats)
      seat.souvenirs &&= seat.souvenirs.filter((each) => each !== name);
  }

  /** `shown` is each seat's souvenirs as the page shows them, guesses included, which now stand. */
  toggleSouvenir(name, seat, shown) {
    for (const [at, each] of this.fields.seats.entries())
      each.souvenirs = at + 1 === seat ? toggled(shown[at], name) : shown[at];
  }

  addCards(card, count) {
    const { hand } = this.fields;
    const held = (Object.hasOwn(hand, card) ? hand[card] : 0) + count;
    this.fields.hand = Object.fromEntries(
      Object.entries({ ...hand, [card]: held }).filter(([, n]) => n > 0),
    );
  }
}
