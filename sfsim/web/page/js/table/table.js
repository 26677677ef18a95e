// The whole table: board, seats, cards and tickets. Playing and reviewing both show one.

import { BoardView } from "../board/board.js";
import { fill, html } from "../dom.js";
import { ticketLetter } from "../pieces.js";
import { choicePanel, keptTickets, pendingChoice } from "./choices.js";
import { gameLog, heldTickets, sinceOwnTurn } from "./lists.js";
import { seatList } from "./seats.js";
import { hand, supply } from "./tray.js";

export class Table {
  /** `play` gets the action that the user has put together. */
  constructor(board, play) {
    Object.assign(this, { board, play, draft: {}, view: null, options: {} });
    this.map = new BoardView(board, (pick) => this.pick(pick));
    this.status = html(".status", { "aria-live": "polite" });
    [this.seats, this.choice, this.lists, this.tray] = [
      ".seats-slot",
      ".choice-slot",
      ".lists",
      ".tray",
    ].map((name) => html(name));
    const stress = (event) =>
      this.map.stress(event.target.closest("[data-ticket]")?.dataset.ticket);
    const side = html(
      "aside.side",
      { onpointerover: stress, onfocusin: stress, onpointerleave: () => this.map.stress(null) },
      this.seats,
      this.choice,
      this.lists,
    );
    this.element = html(".table", {}, this.status, this.map.element, this.tray, side);
  }

  /**
   * Of `options`, `canMove` opens the view's actions, `panel` shows where no move is being put together,
   * `more` goes above the lists, and `flagged` are moves to point at: `{ action, text, kind }`.
   */
  show(view, options) {
    const before = this.view;
    const hasChanged = view !== before || options.canMove !== this.options.canMove;
    Object.assign(this, { view, options });
    if (hasChanged)
      this.draft =
        this.actions.length === 1 && this.actions[0].place != null
          ? { place: this.actions[0].place }
          : {};
    this.element.dataset.revision = view.revision ?? "";
    this.element.classList.toggle("last-round", view.last_round && !view.result);
    fill(this.seats, seatList(this.board, view));
    fill(
      this.tray,
      supply(this.board, view, this.actions, this.play, options.flagged ?? []),
      hand(this.board, view, before),
    );
    fill(
      this.lists,
      options.more,
      !this.actions.length && pendingChoice(this.board, view),
      heldTickets(this.board, view),
      gameLog(view),
    );
    this.showDraft();
    if (hasChanged && document.activeElement === document.body) this.focusChoice();
  }

  get actions() {
    return this.options.canMove ? this.view.actions : [];
  }

  pick(pick) {
    const wasInChoice = this.choice.contains(document.activeElement);
    this.draft = { kept: this.draft.kept, ...pick };
    this.showDraft();
    if (pick) this.focusChoice();
    else if (wasInChoice) this.map.focus();
  }

  amend(change) {
    Object.assign(this.draft, change);
    this.showDraft();
  }

  key(key) {
    const press = (name) => () => this.element.querySelector(`[data-key="${name}"]`)?.click();
    const slot = (Number(key) + 9) % 10;
    const work = /^\d$/.test(key)
      ? press(this.view.offered.length ? `offer ${slot}` : `row ${slot}`)
      : {
          d: press("deck"),
          t: press("tickets"),
          c: () => this.pick({ listing: true }),
          Escape: () => this.pick(null),
        }[key];
    work?.();
    return Boolean(work) || this.map.key(key);
  }

  focusChoice() {
    const first =
      this.choice.querySelector("[data-key=confirm]") ?? this.choice.querySelector(".menu button");
    first?.focus({ preventScroll: true });
  }

  showDraft() {
    const { view, draft, actions, options } = this;
    const own = choicePanel(this);
    const isForced = own && !own.querySelector(".close");
    fill(this.choice, own ?? options.panel, isForced && options.panel);
    this.element.style.setProperty("--sheet", `${this.choice.offsetHeight}px`);
    if (own || options.panel)
      this.map.uncover(own ? draft : options.flagged?.[0]?.action, this.choice);
    const state = (ticket) => (keptTickets(this).includes(ticket) ? "open" : "dropped");
    this.map.show(view, {
      offered: actions.filter(({ kind }) => kind === "claim" || kind === "place_souvenirs"),
      recent: sinceOwnTurn(view),
      chosen: view.tunnel ?? draft,
      flags: (options.flagged ?? []).map(({ action, text, kind }) => ({
        lane: action.lane,
        place: action.place,
        text,
        kind,
      })),
      tickets: [
        ...view.tickets.map(({ ticket, done }) => ({ ticket, state: done ? "done" : "open" })),
        ...view.offered.map((ticket) => ({ ticket, state: state(ticket) })),
      ].map((line, at) => ({ ...line, mark: ticketLetter(at) })),
    });
  }
}
