// A board that can be shown in any state, pointed at and zoomed.

import { button, fill, html, svg } from "../dom.js";
import { seatPaint } from "../pieces.js";
import { between, counted, laneKind, range } from "../words.js";
import { isArrow, nearest, neighbour } from "./aiming.js";
import { clearance, flag, stack, station, ticketLine, train } from "./markers.js";
import { land, lane, names, pathThrough, place } from "./scenery.js";
import { Zoom } from "./zoom.js";

const REACH_PIXELS = 18;
const ZOOM_STEP = 1.6;

function emptiestCorner(drawing) {
  const [width, height] = drawing.frame;
  const room = ({ left, low }) =>
    clearance(drawing, [left ? 34 : width - 34, low ? height - 18 : 18]);
  return [{}, { left: true }, { low: true }, { left: true, low: true }].sort(
    (a, b) => room(b) - room(a),
  )[0];
}

export class BoardView {
  /** `onpick` gets `{ lane }`, `{ place }`, or null for a click on nothing. */
  constructor(board, onpick) {
    const { tracks, places, lane_width: width, radius, frame } = board.drawing;
    Object.assign(this, { board, onpick, owners: null, placesOnly: false });
    this.lanes = tracks.map((points, at) => {
      const middle = points[(points.length - 1) / 2];
      return { pick: { lane: at }, element: lane(board, at), points, middle, radius: width / 2 };
    });
    this.places = places.map((middle, at) => {
      return { pick: { place: at }, element: place(board, at), points: [middle], middle, radius };
    });
    this.targets = [...this.lanes, ...this.places];
    [this.glows, this.trains, this.lines, this.tops, this.flags] = range(5).map(() =>
      svg("g.marks", { "aria-hidden": true }),
    );
    this.picture = svg(
      "svg.board",
      {
        role: "group",
        "aria-label": "The board. Arrow keys move between routes and places, and Enter picks one.",
        "--lane": `${width}px`,
        onclick: (event) => this.onClick(event),
        onkeydown: (event) => this.onKey(event),
      },
      [land(board), this.glows],
      this.lanes.map(({ element }) => element),
      [this.trains, this.lines, names(board)],
      this.places.map(({ element }) => element),
      [this.tops, this.flags],
    );
    this.zoom = new Zoom(this.picture, frame);
    const zoomButtons = [
      button("+", () => this.key("+"), { "aria-label": "Zoom in" }),
      button("−", () => this.key("-"), { "aria-label": "Zoom out" }),
    ];
    this.element = html(
      ".map",
      { "--shape": frame.join(" / ") },
      this.picture,
      html(".zoom", { is: emptiestCorner(board.drawing) }, zoomButtons),
    );
    this.makeTabStop(this.lanes[0]);
  }

  /**
   * `table` has the seats and the stacks. Of `marks`, `offered` and `recent` list picks, `chosen` is one,
   * `tickets` are lines to draw, and `flags` are picks with a `text` and a `kind`.
   */
  show(table, { offered = [], recent = [], chosen = null, tickets = [], flags = [] } = {}) {
    const { board } = this;
    const owners = new Map(table.seats.flatMap(({ seat, lanes }) => lanes.map((at) => [at, seat])));
    const [open, lately] = [offered, recent].map(
      (picks) => new Set(picks.map((pick) => this.target(pick))),
    );
    this.placesOnly = offered.length > 0 && offered.every((pick) => pick.lane == null);
    for (const target of this.targets) {
      const { element, pick } = target;
      element.classList.toggle("offered", open.has(target));
      element.classList.toggle("chosen", target === this.target(chosen));
      element.classList.toggle("taken", owners.has(pick.lane));
      element.classList.toggle("closed", table.closed?.includes(pick.lane) ?? false);
      for (const kind of ["best", "played"]) {
        element.classList.toggle(
          kind,
          flags.some((f) => f.kind === kind && this.target(f) === target),
        );
      }
      const state = owners.has(pick.lane)
        ? `, claimed by seat ${owners.get(pick.lane)}`
        : open.has(target)
          ? ", available"
          : "";
      element.setAttribute("aria-label", this.describe(pick, table) + state);
    }
    const glow = (selector, at, attributes) =>
      svg(selector, { d: pathThrough(this.lanes[at].points), ...attributes });
    const claimedLately = [...owners].filter(([at]) => lately.has(this.lanes[at]));
    fill(
      this.glows,
      this.lanes.map((each, at) => open.has(each) && glow("path.offer", at)),
      claimedLately.map(([at, seat]) => glow("path.recent", at, seatPaint(seat))),
    );
    const isNew = (at) => Boolean(this.owners) && !this.owners.has(at);
    fill(
      this.trains,
      [...owners].map(([at, seat]) => train(board, at, seat, isNew(at))),
    );
    this.owners = owners;
    const stacks = table.stacks.map((each) => each.place);
    const held = table.seats[table.viewer - 1]?.souvenirs ?? [];
    fill(
      this.tops,
      table.stacks.map((each) => stack(board, each, stacks, held.includes(each.place))),
      table.seats.map(({ seat, stations }) => stations.map((at) => station(board, at, seat))),
    );
    const tags = [];
    fill(
      this.lines,
      tickets.map((ticket) => ticketLine(board, ticket, tags)),
    );
    const flagged = flags.filter((each) => this.target(each));
    fill(
      this.flags,
      flagged.map((each) => flag(board, this.target(each).middle, each.text, each.kind)),
    );
    if (!this.picture.contains(document.activeElement))
      this.makeTabStop(this.target(chosen) ?? [...open][0] ?? this.tabStop);
    const subject = this.target(chosen) ?? this.target(flagged[0]);
    if (subject) this.zoom.reveal(subject.middle);
  }

  describe(pick, table) {
    const { board } = this;
    if (pick.lane != null)
      return `${between(board, board.lanes[pick.lane])}, ${laneKind(board.lanes[pick.lane])}`;
    const left = table.stacks.find((each) => each.place === pick.place)?.left;
    const builder = table.seats.find(({ stations }) => stations.includes(pick.place));
    const notes = [
      left != null && counted(left, "souvenir"),
      builder && `station of seat ${builder.seat}`,
    ];
    return [board.places[pick.place].name, ...notes].filter(Boolean).join(", ");
  }

  /** Bring one ticket's line forward, or none. */
  stress(ticket) {
    this.lines.classList.toggle("stressing", ticket != null);
    for (const line of this.lines.children)
      line.classList.toggle("stressed", line.dataset.ticketLine === ticket);
  }

  /** Scroll the page so that a pick is not under the panel at the window's bottom. */
  uncover(pick, panel) {
    const target = this.target(pick);
    if (!target || getComputedStyle(panel).position !== "fixed") return;
    const hidden =
      target.element.getBoundingClientRect().bottom +
      REACH_PIXELS -
      panel.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, hidden);
  }

  focus() {
    this.tabStop.element.focus({ preventScroll: true });
  }

  key(key) {
    const work = {
      "+": () => this.zoom.by(ZOOM_STEP),
      "=": () => this.zoom.by(ZOOM_STEP),
      "-": () => this.zoom.by(1 / ZOOM_STEP),
      b: () => this.focus(),
    }[key];
    work?.();
    return Boolean(work);
  }

  target(pick) {
    return this.lanes[pick?.lane] ?? this.places[pick?.place] ?? null;
  }

  makeTabStop(target) {
    this.tabStop?.element.setAttribute("tabindex", -1);
    this.tabStop = target;
    target.element.setAttribute("tabindex", 0);
  }

  get aimedAt() {
    return this.placesOnly ? this.places : this.targets;
  }

  onClick(event) {
    if (this.zoom.wasDragged) return;
    const struck =
      event.detail === 0 && this.targets.find(({ element }) => element.contains(event.target));
    const reach = REACH_PIXELS / this.zoom.pixelsPerUnit;
    this.onpick((struck || nearest(this.aimedAt, this.zoom.toBoard(event), reach))?.pick ?? null);
  }

  onKey(event) {
    const from = this.targets.find(({ element }) => element === event.target);
    if (!from || !event.target.matches(":focus-visible") || event.altKey) return;
    if (event.key === "Enter" || event.key === " ") this.onpick(from.pick);
    else if (isArrow(event.key)) {
      this.makeTabStop(neighbour(this.aimedAt, from, event.key) ?? from);
      this.zoom.reveal(this.tabStop.middle);
      this.focus();
    } else return;
    event.preventDefault();
  }
}
