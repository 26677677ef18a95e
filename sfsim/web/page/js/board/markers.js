// What play puts on a board: trains, souvenir stacks, stations and the lines of tickets.

import { svg } from "../dom.js";
import { seatPaint, souvenirMark } from "../pieces.js";
import { pathThrough, symbol } from "./scenery.js";

const at = ([x, y]) => `translate(${x} ${y})`;

/** One solid train with its seat's number, so that it differs from a free lane without colour. */
export function train({ drawing }, lane, seat, isNew) {
  const { lane_width: width, tracks, spaces } = drawing;
  const d = pathThrough(tracks[lane]);
  const car = ([x, y, angle, pitch]) =>
    svg(
      "g",
      { transform: `translate(${x} ${y}) rotate(${angle})` },
      svg("rect.car", {
        x: -0.48 * pitch,
        y: -0.52 * width,
        width: 0.96 * pitch,
        height: 1.04 * width,
        rx: 0.32 * width,
      }),
      svg("path.windows", {
        d: `M${-0.32 * pitch} 0H${0.32 * pitch}`,
        pathLength: 3 * Math.max(Math.round((1.1 * pitch) / width), 2) - 1,
      }),
    );
  return svg(
    "g.train",
    { ...seatPaint(seat), is: { fresh: isNew } },
    ["shadow", "edge", "coupling"].map((part) => svg(`path.${part}`, { d })),
    spaces[lane].map(car),
    svg(
      "g.roundel",
      { transform: at(tracks[lane][(tracks[lane].length - 1) / 2]) },
      svg("circle", { r: Math.max(0.62 * width, 3.8) }),
      svg("text", { "font-size": Math.max(0.9 * width, 5.6) }, seat),
    ),
  );
}

export function stack(board, { place, left }, stacks, isHeld) {
  const { radius, places } = board.drawing;
  const mark = souvenirMark(board, place, stacks);
  const corner = [0.85 * radius, -0.85 * radius];
  return svg(
    "g.stack",
    { transform: at(places[place]), is: { empty: left === 0, held: isHeld } },
    svg("circle.coin", { r: 1.05 * radius }),
    svg("text", { "font-size": radius * (mark.length > 1 ? 0.95 : 1.25) }, mark),
    left > 0 &&
      svg(
        "g.left",
        { transform: at(corner) },
        svg("circle", { r: 0.55 * radius }),
        svg("text", { "font-size": 0.8 * radius }, left),
      ),
  );
}

export function station({ drawing }, place, seat) {
  const size = Math.max(3 * drawing.radius, 14);
  return svg(
    "g.station",
    { transform: at(drawing.places[place]), ...seatPaint(seat) },
    svg("path", { d: "M0-11 11-1H8V9H-8V-1H-11Z", transform: `scale(${size / 20})` }),
    svg("text", { "font-size": 0.56 * size, y: 0.08 * size }, seat),
  );
}

/** How far a point is from the nearest place, name or space. */
export function clearance({ places, labels, spaces }, [x, y]) {
  const boxes = [
    ...labels.map(({ box }) => box),
    ...[...places, ...spaces.flat()].map(([x, y]) => [x, y, x, y]),
  ];
  return Math.min(
    ...boxes.map(([left, top, right, bottom]) =>
      Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)),
    ),
  );
}

/** A line between a ticket's ends. Its tag goes where there is room, and is added to `tags`. */
export function ticketLine(board, { ticket, mark, state }, tags) {
  const { places, radius, font, frame } = board.drawing;
  const [from, to] = ["start", "end"].map((end) => places[board.tickets[ticket][end]]);
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const isHigh = from[1] + to[1] < frame[1];
  const inwards = Math.sign(across) * (isHigh ? -1 : 1);
  const bow = inwards * (0.1 + 0.03 * (ticket % 3));
  const along = (share, off = 4 * share * (1 - share) * bow) => [
    from[0] + share * across + off * down,
    from[1] + share * down - off * across,
  ];
  const d = `M${from.join(" ")}Q${along(0.5, 2 * bow).join(" ")} ${to.join(" ")}`;
  const room = (point) =>
    Math.min(clearance(board.drawing, point), 1.8 * font) -
    font * tags.filter(([x, y]) => Math.hypot(x - point[0], y - point[1]) < 2.2 * font).length * 2;
  const [tag] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.25, 0.75]
    .map((share) => along(share))
    .sort((a, b) => room(b) - room(a));
  if (state !== "done") tags.push(tag);
  return svg(
    `g.ticket-line.${state}`,
    { "data-ticket-line": ticket },
    svg("path.casing", { d }),
    svg("path.thread", { d }),
    [from, to].map(([cx, cy]) =>
      svg("circle.ring", { cx, cy, r: radius * (board.has_souvenirs ? 1.2 : 1.4) }),
    ),
    svg(
      "g.tag",
      { transform: at(tag) },
      symbol("ticket", 2 * font, "path"),
      state === "done" ? symbol("tick", font) : svg("text", { "font-size": font }, mark),
    ),
  );
}

/** A flag over the lane or place of a move, such as "Best". */
export function flag({ drawing }, point, text, kind) {
  const size = 0.95 * drawing.font;
  const width = (0.62 * text.length + 1) * size;
  const [x, y] = point;
  const isBelow = kind === "played" ? y < drawing.frame[1] - 4 * size : y < 4 * size;
  const side = isBelow ? 1 : -1;
  const shift = Math.min(Math.max(x, width / 2), drawing.frame[0] - width / 2) - x;
  const middle = side * (1.3 * size + 0.7 * drawing.lane_width);
  return svg(
    `g.flag.${kind}`,
    { transform: at(point) },
    svg("path", { d: `M0 ${side * 0.4 * drawing.lane_width}L${-size / 2} ${middle}H${size / 2}Z` }),
    svg("rect", {
      x: shift - width / 2,
      y: middle - 0.75 * size,
      width,
      height: 1.5 * size,
      rx: 0.4 * size,
    }),
    svg("text", { "font-size": size, x: shift, y: middle }, text),
  );
}
