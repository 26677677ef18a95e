// Stepping through a game, with the analysis of each decision.

import { get, getBoard } from "../api.js";
import { button, fill, html } from "../dom.js";
import { complain, dialog, toast } from "../notices.js";
import { icon } from "../symbols.js";
import { showHelp, TABLE_KEYS } from "../table/help.js";
import { outcome, scoreSheet } from "../table/score.js";
import { Table } from "../table/table.js";
import { Graph } from "./graph.js";
import { lessonNote } from "./lesson.js";
import { saveGame } from "./saving.js";
import { mistakeList, plainNote, retryPanel, verdictPanel } from "./verdicts.js";

const WATCHING_MS = 900;
const KEYS = [
  ["← and →", "One decision back or on"],
  ["Home, End", "The start, and the end"],
  ["P and N", "The previous and the next mistake"],
  ["W", "Watch the game play on, or stop"],
  ["R", "Retry this decision, with the answer hidden"],
  ...TABLE_KEYS,
];

export async function reviewScreen(page, id, seat) {
  const game = await get(`games/${id}`, { seat });
  const review = new Review(page, id, await getBoard(game.board, game.seats.length), game, seat);
  await review.load();
  page.show(`Review: ${review.board.title}`, review.table.element);
  review.analyse().catch(complain);
}

class Review {
  constructor(page, id, board, game, seat) {
    const humans = game.seats.filter(({ human }) => human).map((each) => each.seat);
    Object.assign(this, {
      page,
      id,
      board,
      game,
      verdicts: [],
      total: null,
      warnings: [],
      listsMoves: false,
      attempt: null,
      pointed: null,
      timer: null,
    });
    this.query = { seat, revision: game.revision };
    this.seats =
      game.result || !humans.length ? game.seats.map((each) => each.seat) : [game.viewer];
    this.focus = humans.length === 1 || this.seats.length === 1 ? game.viewer : null;
    const opening = game.result ? 0 : game.last_own_decision;
    this.wanted = Math.min(history.state?.decision ?? opening ?? 0, game.decisions);
    this.table = new Table(board, (action) => this.judge(action).catch(complain));
    this.table.element.classList.add("reviewing");
    this.graph = new Graph(game.decisions, (decision) => this.go(decision));
    this.lesson = lessonNote(game.board, game.seats.length);
    this.steps = html(".steps");
    this.table.status.removeAttribute("aria-live");
    fill(this.table.status, this.steps, this.graph.element);
    page.keys((key) => this.key(key));
    page.signal.addEventListener("abort", () => clearInterval(this.timer));
    page.tools(
      game.result
        ? button("Score", () => dialog(outcome(game), scoreSheet(board, game)))
        : html("a.button", { href: `#/game/${id}` }, "Back to the game"),
      button("Save", () => saveGame(id).catch(complain)),
      button("?", () => showHelp(board, KEYS), { "aria-label": "Help" }),
    );
  }

  get mistakes() {
    return this.verdicts.filter(({ grade, seat }) => grade && (!this.focus || seat === this.focus));
  }

  ask(path, query) {
    return get(`games/${this.id}/${path}`, { ...this.query, ...query }).catch((error) => {
      if (error.isStale && !this.page.signal.aborted)
        dispatchEvent(new HashChangeEvent("hashchange"));
      throw error;
    });
  }

  async analyse() {
    while (this.verdicts.length !== this.total && !this.page.signal.aborted) {
      const known = this.verdicts.length;
      const { verdicts, total, warnings } = await this.ask("review", { known });
      this.verdicts.push(...verdicts);
      Object.assign(this, { total, warnings });
      this.draw();
    }
  }

  go(decision, attempt = null) {
    this.wanted = Math.min(Math.max(decision, 0), this.game.decisions);
    this.wantedAttempt = attempt;
    this.load().catch(complain);
  }

  /** Steps that are asked for while one is on its way are skipped, so holding a key stays smooth. */
  async load() {
    if (this.isLoading) return;
    this.isLoading = true;
    try {
      do {
        const decision = this.wanted;
        if (decision !== this.at) this.view = await this.ask(`decisions/${decision}`);
        if (this.page.signal.aborted) return;
        Object.assign(this, { at: decision, attempt: this.wantedAttempt, pointed: null });
        history.replaceState({ decision }, "");
        this.draw();
      } while (this.at !== this.wanted);
    } finally {
      this.isLoading = false;
    }
  }

  mistakeAfter(decision) {
    return this.mistakes.find((each) => each.decision > decision)?.decision;
  }

  /** Where each of the stepping buttons leads, with its label, its face and its key. */
  get moves() {
    const { wanted } = this;
    const earlier = this.mistakes.findLast(({ decision }) => decision < wanted)?.decision;
    return [
      [0, "The start", icon("first"), "Home"],
      [earlier, "Previous mistake", [icon("back"), "?"], "p"],
      [wanted - 1, "Back", icon("back"), "ArrowLeft"],
      [wanted + 1, "Forward", icon("forward"), "ArrowRight"],
      [this.mistakeAfter(wanted), "Next mistake", ["?", icon("forward")], "n"],
      [this.game.decisions, "The end", icon("last"), "End"],
    ].map(([to, ...rest]) => [
      to >= 0 && to <= this.game.decisions && to !== wanted ? to : null,
      ...rest,
    ]);
  }

  key(key) {
    const [to] = this.moves.find((move) => move[3] === key) ?? [];
    const work =
      to === undefined
        ? {
            r: () => this.retry(!this.attempt),
            w: () => this.watch(!this.timer),
            "?": () => showHelp(this.board, KEYS),
          }[key]
        : () => this.step(to);
    work?.();
    return Boolean(work) || this.table.key(key);
  }

  step(to) {
    this.watch(false);
    if (to !== null) this.go(to);
  }

  watch(isOn) {
    clearInterval(this.timer);
    const onward = () =>
      this.wanted < this.game.decisions ? this.go(this.wanted + 1) : this.watch(false);
    this.timer = isOn ? setInterval(onward, WATCHING_MS) : null;
    this.draw();
  }

  focusOn(seat) {
    this.focus = seat;
    this.draw();
  }

  point(index) {
    this.pointed = index;
    this.draw();
  }

  listMoves(isOn) {
    this.listsMoves = isOn;
    this.point(null);
  }

  retry(isOn) {
    this.attempt = isOn && this.verdict ? {} : null;
    this.watch(false);
  }

  retryNext(after = this.at) {
    const next = this.mistakeAfter(after);
    if (next === undefined) toast("That was the last mistake.");
    else this.go(next, {});
  }

  /** The review is surest of the move that was played, so any other gets rollouts of its own. */
  async judge({ index }) {
    const { verdict } = this;
    const find = (moves) => moves.find((move) => move.index === index);
    const attempt = (this.attempt = { move: find(verdict.moves) });
    if (![verdict.best, verdict.played].includes(attempt.move.move)) {
      attempt.isWeighing = true;
      this.draw();
      attempt.move = find((await this.ask(`decisions/${this.at}/moves`, { tried: index })).moves);
      attempt.isWeighing = false;
    }
    this.draw();
  }

  get verdict() {
    return this.verdicts.find(({ decision }) => decision === this.at);
  }

  draw() {
    const { view, attempt, game } = this;
    const ends =
      this.verdicts.length === this.total && game.result?.scores.map(({ win_share }) => win_share);
    const canMove = Boolean(attempt && !attempt.move);
    this.table.show(view, {
      canMove,
      flagged: this.flags(),
      more: [this.panel(), mistakeList(view, this)],
    });
    this.graph.show(this.verdicts, this.focus, ends, this.at);
    const stepper = ([to, label, face]) =>
      html(
        "button",
        {
          type: "button",
          "aria-label": label,
          title: label,
          "data-key": label,
          "aria-disabled": to === null,
          onclick: () => this.step(to),
        },
        face,
      );
    fill(
      this.steps,
      this.moves.map(stepper),
      button(this.timer ? "Stop" : "Watch", () => this.watch(!this.timer), { "data-key": "watch" }),
    );
  }

  flags() {
    const { view, verdict, attempt, pointed } = this;
    const flag = (index, text, kind) => ({ action: view.actions[index], text, kind });
    if (attempt) return attempt.move ? [flag(attempt.move.index, "Tried", "played")] : [];
    if (!verdict) return [];
    if (pointed !== null) return [flag(pointed, "This", "best")];
    const [played, best] = [
      flag(verdict.played_index, "Played", "played"),
      flag(verdict.best_index, "Best", "best"),
    ];
    return verdict.played === verdict.best ? [{ ...played, kind: "best" }] : [best, played];
  }

  panel() {
    const { view, verdict, attempt } = this;
    if (view.result) return plainNote(view, html("p", {}, `${outcome(view)}.`));
    if (verdict)
      return attempt ? retryPanel(view, verdict, attempt, this) : verdictPanel(view, verdict, this);
    if (this.at === this.game.decisions)
      return plainNote(view, html("p", {}, "This is where the game stands."));
    if (!this.seats.includes(view.seat))
      return plainNote(
        view,
        html("p.note", {}, "Rivals’ moves are reviewed once the game is over."),
      );
    return plainNote(view, html("p.thinking", {}, "Not reviewed yet…"));
  }
}
