// Playing a game, or watching bots play one.

import { get, getBoard, post } from "../api.js";
import { button, fill, html, primary } from "../dom.js";
import { recall } from "../files.js";
import { clearToast, complain, dialog, toast } from "../notices.js";
import { panel } from "../table/choices.js";
import { showHelp, TABLE_KEYS } from "../table/help.js";
import { moveList, warningNotes } from "../table/moves.js";
import { outcome, scoreSheet } from "../table/score.js";
import { Table } from "../table/table.js";
import { counted } from "../words.js";
import { lessonNote } from "./lesson.js";
import { turnBanner } from "./prompt.js";
import { saveGame } from "./saving.js";

export const PACES = { slow: 1800, steady: 800, instant: 0 }; // milliseconds for a bot's turn
const KEYS = [...TABLE_KEYS, ["H", "Hint"], ["U", "Undo"], ["?", "This help"]];

export async function playScreen(page, id) {
  const view = await get(`games/${id}`);
  const play = new Play(page, id, await getBoard(view.board, view.seats.length));
  play.show(view);
  if (view.absent_bots.length && !view.result) {
    toast(
      `Expert stands in for ${view.absent_bots.join(" and ")}. To have your own bot play, start sfsim play with --bots.`,
    );
  }
}

class Play {
  constructor(page, id, board) {
    Object.assign(this, {
      page,
      id,
      board,
      view: null,
      hint: null,
      isBusy: false,
      isPaused: false,
    });
    this.table = new Table(board, ({ index }) => this.change("move", { index }));
    page.show(board.title, this.table.element);
    page.keys((key) => this.key(key));
    this.tabs = new BroadcastChannel(`sfsim ${id}`);
    this.tabs.onmessage = () => this.refresh();
    addEventListener("focus", () => this.refresh(), { signal: page.signal });
    page.signal.addEventListener("abort", () => {
      clearTimeout(this.timer);
      this.tabs.close();
    });
  }

  get humans() {
    return this.view.seats.filter(({ human }) => human).map(({ seat }) => seat);
  }

  /** The seat whose cards to ask for. With bots alone, the server shows the one to move. */
  get seat() {
    return this.humans.length ? this.view.viewer : null;
  }

  get isMyTurn() {
    return this.humans.includes(this.view.seat) && this.view.seat === this.view.viewer;
  }

  show(view) {
    if (this.page.signal.aborted) return;
    const before = this.view;
    Object.assign(this, { view, hint: null });
    this.draw();
    if (view.result && !before?.result) this.showScore();
    else if (view.last_round && before && !before.last_round) toast("The last round has begun.");
    this.wakeBot();
  }

  draw() {
    const { view, hint } = this;
    const flagged =
      hint?.chosen == null
        ? []
        : [
            {
              action: view.actions[hint.chosen],
              text: hint.chosen === hint.moves[0].index ? "Best" : "This",
              kind: "best",
            },
          ];
    this.table.show(view, {
      canMove: this.isMyTurn,
      flagged,
      panel: this.hintPanel() ?? this.handOver() ?? this.pausePanel(),
    });
    fill(this.table.status, turnBanner(view));
    const canReview = view.decisions > 0 && (view.viewer || view.result);
    this.page.tools(
      view.result && button("Score", () => this.showScore()),
      !view.result &&
        this.humans.length > 0 &&
        button("Hint", () => this.askForHint(), { "aria-disabled": !this.isMyTurn }),
      !view.result &&
        !this.humans.length &&
        button(this.isPaused ? "Go on" : "Pause", () => this.pause(!this.isPaused), {
          "data-key": "pause",
        }),
      this.humans.length > 0 &&
        button("Undo", () => this.undo(), { "aria-disabled": view.last_own_decision === null }),
      button("Review", () => canReview && this.review(), { "aria-disabled": !canReview }),
      button("Save", () => saveGame(this.id).catch(complain)),
      button("?", () => showHelp(this.board, KEYS), { "aria-label": "Help" }),
    );
  }

  key(key) {
    if (key === "Escape" && this.hint) this.setHint(null);
    const work = {
      h: () => this.askForHint(),
      u: () => this.undo(),
      "?": () => showHelp(this.board, KEYS),
    }[key];
    work?.();
    return Boolean(work) || this.table.key(key);
  }

  /** One change at a time, each tied to the state that the user saw. */
  async change(what, fields = {}) {
    if (this.isBusy) return;
    this.isBusy = true;
    clearTimeout(this.timer);
    try {
      const view = await post(`games/${this.id}/${what}`, {
        revision: this.view.revision,
        seat: this.seat,
        ...fields,
      });
      if (this.page.signal.aborted) return;
      if (what !== "bot") clearToast();
      this.tabs.postMessage("changed");
      this.isBusy = false;
      this.show(view);
    } catch (error) {
      this.isBusy = false;
      if (what !== "bot" || !error.isStale) toast(error.message, error.isStale ? "news" : "error");
      if (error.isStale) await this.refresh();
      else if (what === "bot") this.pause(true);
      this.wakeBot();
      if (error.status === undefined) throw error;
    }
    if (this.wantsUndo) this.undo();
  }

  async refresh(seat = this.seat) {
    const asked = this.view;
    const view = await get(`games/${this.id}`, { seat }).catch(() => null); // the next move will tell
    const isNews = view && (view.revision !== asked.revision || view.viewer !== asked.viewer);
    if (isNews && asked === this.view) this.show(view);
  }

  wakeBot() {
    clearTimeout(this.timer);
    if (this.view.result || this.isPaused || this.humans.includes(this.view.seat)) return;
    this.timer = setTimeout(() => this.change("bot"), PACES[recall("pace")] ?? PACES.steady);
  }

  pause(isPaused) {
    this.isPaused = isPaused;
    this.draw();
    this.wakeBot();
  }

  /** One that is asked for while a bot moves is done straight after. */
  undo() {
    this.wantsUndo = this.isBusy;
    if (this.view.last_own_decision !== null) this.change("undo");
  }

  review() {
    location.hash = `#/review/${this.id}${this.humans.length > 1 && !this.view.result ? `/${this.seat}` : ""}`;
  }

  async askForHint() {
    if (!this.isMyTurn || (this.hint && !this.hint.moves)) return;
    const { view } = this;
    this.table.pick(null);
    this.setHint({});
    try {
      const path = `games/${this.id}/decisions/${view.decisions}/moves`;
      const { moves, warnings } = await get(path, { seat: this.seat, revision: view.revision });
      if (this.view === view && this.hint)
        this.setHint({
          moves,
          warnings,
          chosen: moves[0].index,
          lesson: lessonNote(view.board, view.seats.length),
        });
    } catch (error) {
      this.setHint(null);
      if (error.isStale) this.refresh();
      else complain(error);
    }
  }

  setHint(hint) {
    this.hint = hint;
    this.draw();
  }

  hintPanel() {
    if (!this.hint) return null;
    const { moves, chosen } = this.hint;
    const close = () => this.setHint(null);
    if (!moves) return panel("Hint", close, html("p.thinking", {}, "Playing out each move…"));
    const list = moveList(
      moves,
      ({ index }) => this.setHint({ ...this.hint, chosen: index }),
      chosen,
      3,
    );
    return panel(
      "Hint",
      close,
      warningNotes(this.hint.warnings),
      list,
      html(
        ".buttons",
        {},
        primary("Play this move", () => this.change("move", { index: chosen })),
      ),
      this.hint.lesson,
    );
  }

  /** People who share the screen take it in turns, with nobody's cards showing in between. */
  handOver() {
    const { seat, viewer } = this.view;
    if (!this.humans.includes(seat) || seat === viewer) return null;
    const [label, next] = viewer ? ["Hide my cards", null] : [`Show player ${seat}’s cards`, seat];
    return panel(
      `Pass the screen to player ${seat}`,
      null,
      html(
        ".buttons",
        {},
        primary(label, () => this.refresh(next), { "data-key": "confirm" }),
      ),
    );
  }

  pausePanel() {
    if (!this.isPaused || this.view.result || this.humans.includes(this.view.seat)) return null;
    return panel(
      "The bots are waiting",
      null,
      html(
        ".buttons",
        {},
        primary("Go on", () => this.pause(false)),
      ),
    );
  }

  showScore() {
    const { view, board } = this;
    const again = async () => {
      const seats = view.seats.map(({ name, human }) =>
        human ? "human" : view.absent_bots.includes(name) ? "master" : name,
      );
      location.hash = `#/game/${(await post("games", { board: view.board, seats })).id}`;
    };
    dialog(
      outcome(view),
      scoreSheet(board, view),
      view.undos > 0 && html("p.note", {}, `Played with ${counted(view.undos, "undo")}.`),
      html(
        ".buttons",
        {},
        primary("Review the game", () => this.review(), { autofocus: true }),
        button("Play again", () => again().catch(complain)),
      ),
    );
  }
}
