// Entering a position from a real table, and getting advice on it.

import { get, getBoard, post, upload } from "../api.js";
import { BoardView } from "../board/board.js";
import { button, field, fill, html, primary, segments } from "../dom.js";
import { download, fileButton, recall, remember } from "../files.js";
import { complain, toast } from "../notices.js";
import { ticketLetter } from "../pieces.js";
import { Draft } from "../position/draft.js";
import {
  handEditor,
  placeEditor,
  rowEditor,
  rowPalette,
  seatEditor,
  seatPicker,
  ticketEditor,
} from "../position/panels.js";
import { panel } from "../table/choices.js";
import { moveList, warningNotes } from "../table/moves.js";
import { boardField, houseRules, playedBoard } from "./board-picker.js";
import { lessonNote } from "./lesson.js";

export async function positionScreen(page) {
  const choices = await get("choices");
  const kept = recall("position");
  const isOnOffer = choices.boards.some(({ key }) => key === kept?.setup.board);
  const setup = isOnOffer
    ? kept.setup
    : {
        board: choices.given.board ?? choices.boards[0].key,
        variants: [],
        rules: "",
        players: choices.given.players ?? 2,
      };
  const editor = new Editor(page, choices);
  await editor.start(setup, isOnOffer ? kept.fields : {});
  if (kept && !isOnOffer)
    toast(
      "The position that you last entered is on a board that is not loaded. It is kept until you change something here.",
    );
}

/** The server's sentences name the keys of a position file, which the editor does not show. */
const withoutKeys = (text) => text.replace(/`(\w+)`/g, (_, key) => `“${key.replaceAll("_", " ")}”`);

class Editor {
  constructor(page, choices) {
    Object.assign(this, { page, choices, brush: 1, picked: null, advice: null, drafts: new Map() });
    [this.status, this.tray, this.choice, this.lists] = [
      ".status",
      ".tray",
      ".choice-slot",
      ".lists",
    ].map((name) => html(name));
    page.keys((key) => this.key(key));
    const onfiles = async (files) => {
      const { board, position } = await upload(`boards/${this.board.key}/position/upload`, files);
      if (!choices.boards.some(({ key }) => key === board.key)) choices.boards.push(board);
      await this.start(
        { board: board.key, variants: [], rules: "", players: position.seats.length },
        position,
      );
      this.keep();
    };
    const save = () =>
      post(`boards/${this.board.key}/position/file`, { position: this.draft.request }).then(
        download,
        complain,
      );
    page.tools(
      primary("Advise me", () => this.advise()),
      fileButton("Open…", ".toml", onfiles),
      button("Save", save),
    );
  }

  async start(setup, fields) {
    const played = await playedBoard(setup);
    const players = played.players.includes(setup.players) ? setup.players : played.players[0];
    const board = await getBoard(played.key, players);
    Object.assign(this, {
      board,
      setup: { ...setup, players },
      draft: new Draft(board, players, fields),
      picked: null,
      advice: null,
    });
    this.brush = Math.min(this.brush, players);
    this.map = new BoardView(board, (pick) => this.pick(pick));
    this.element = html(
      ".table.entering",
      {},
      this.status,
      this.map.element,
      this.tray,
      html("aside.side", {}, this.choice, this.lists),
    );
    this.page.show(`Position: ${board.title}`, this.element);
    this.draw();
  }

  /** Each board keeps what was entered on it, so a slip in the list of boards loses nothing. */
  changeSetup(change) {
    const setup = { ...this.setup, ...change };
    this.drafts.set(this.setup.board, this.draft.fields);
    this.start(setup, this.drafts.get(setup.board) ?? {}).then(
      () => this.keep(),
      (error) => {
        this.draw();
        complain(error);
      },
    );
  }

  keep() {
    remember("position", { setup: this.setup, fields: this.draft.fields });
  }

  /** The server's view has the tokens left and its guesses, for as long as nothing is changed. */
  get table() {
    return this.advice?.view ?? this.draft.table;
  }

  edit(change, picked = this.picked) {
    change();
    this.draft.touch();
    this.advice = null;
    this.keep();
    this.open(picked);
  }

  open(picked) {
    const isNew = picked && !this.picked;
    this.picked = picked;
    this.draw();
    if (isNew)
      this.choice.querySelector("input, .card, .segments button")?.focus({ preventScroll: true });
  }

  pick(pick) {
    if (pick?.lane == null) this.open(pick);
    else this.edit(() => this.draft.give("lanes", pick.lane, this.brush), null);
  }

  key(key) {
    if (key === "Escape") this.open(null);
    else if (key === "a") this.advise();
    else if (this.draft.fields.seats[Number(key) - 1]) this.setBrush(Number(key));
    else return this.map.key(key);
    return true;
  }

  setBrush(seat) {
    this.brush = seat;
    this.draw();
  }

  async advise() {
    const advice = (this.advice = {});
    this.open(null);
    try {
      Object.assign(
        advice,
        await post(`boards/${this.board.key}/advice`, { position: this.draft.request }),
      );
      advice.chosen = advice.moves[0].index;
      advice.lesson = lessonNote(this.board.key, this.setup.players);
    } catch (error) {
      advice.problem = error.message;
    }
    this.draw();
  }

  /** The advised move that is pointed at, with its flag's text. */
  get pointed() {
    const { view, moves, chosen } = this.advice ?? {};
    return view && { ...view.actions[chosen], text: chosen === moves[0].index ? "Best" : "This" };
  }

  markOn(card) {
    const { pointed } = this;
    return pointed?.kind === "draw_row" && this.advice.view.row[pointed.slot] === card
      ? { "data-flag": pointed.text, is: { best: true } }
      : {};
  }

  advicePanel() {
    const { advice } = this;
    const close = () => {
      this.advice = null;
      this.draw();
    };
    if (advice.problem)
      return panel(
        "This position cannot be",
        close,
        html("p.problem", { role: "alert" }, withoutKeys(advice.problem)),
      );
    if (!advice.moves)
      return panel("Advice", close, html("p.thinking", {}, "Playing out each move…"));
    const point = ({ index }) => {
      advice.chosen = index;
      this.draw();
    };
    return panel(
      "Advice",
      close,
      warningNotes(advice.warnings),
      moveList(advice.moves, point, advice.chosen, 4),
      html("p.note", {}, withoutKeys(advice.assumptions.join(" "))),
      advice.lesson,
    );
  }

  setupPanel() {
    const { board, choices, setup } = this;
    const onchange = (change) => this.changeSetup(change);
    const counts = board.players.map((count) => [count, count]);
    const clear = () => this.start(setup, {}).then(() => this.keep(), complain);
    return html(
      "section.panel",
      {},
      boardField(choices, setup, onchange),
      html(
        ".side-by-side.spread",
        {},
        field(
          "Players",
          segments("Players", counts, setup.players, (players) => onchange({ players })),
        ),
        button("Clear all", clear),
      ),
      houseRules(choices, setup, onchange),
    );
  }

  draw() {
    const { picked, pointed, draft } = this;
    const words = html(
      ".says",
      {},
      html("b", {}, `Seat ${this.brush}’s routes`),
      html("span", {}, "Click each one. Click a place for its stack or station."),
    );
    fill(
      this.status,
      html(
        ".banner",
        {},
        seatPicker("Whose routes", this, this.brush, (seat) => this.setBrush(seat)),
        words,
      ),
    );
    fill(this.tray, rowEditor(this), handEditor(this));
    fill(this.lists, this.setupPanel(), seatEditor(this), ticketEditor(this));
    fill(
      this.choice,
      picked?.slot != null
        ? rowPalette(this, picked.slot)
        : picked
          ? placeEditor(this, picked.place)
          : this.advice && this.advicePanel(),
    );
    this.element.style.setProperty("--sheet", `${this.choice.offsetHeight}px`);
    const isDone = (ticket) =>
      this.advice?.view?.tickets.some((each) => each.ticket === ticket && each.done);
    this.map.show(this.table, {
      chosen: picked,
      tickets: [...draft.fields.tickets, ...draft.fields.offered].map((ticket, at) => ({
        ticket,
        mark: ticketLetter(at),
        state: isDone(ticket) ? "done" : "open",
      })),
      flags: pointed ? [{ ...pointed, kind: "best" }] : [],
    });
  }
}
