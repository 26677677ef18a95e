// What never changes on a board: land and water, the lanes' spaces, the places and their names.

import { svg } from "../dom.js";
import { paint } from "../pieces.js";
import { SHAPES, shapeOf } from "../symbols.js";

export const pathThrough = (points) => `M${points.map((point) => point.join(" ")).join("L")}`;

export function symbol(shape, size, selector = "path.symbol") {
  return svg(selector, { d: SHAPES[shape], transform: `scale(${(size / 20).toFixed(3)})` });
}

export function land({ drawing }) {
  const layers = ["ripple.far", "ripple", "shallows", "land"];
  return svg(
    "g",
    { "aria-hidden": true },
    layers.map((name) => svg(`path.${name}`, { d: drawing.shore })),
  );
}

export function lane(board, number) {
  const { colour, ferries, tunnel } = board.lanes[number];
  const { lane_width: width, spaces, tracks } = board.drawing;
  const space = ([x, y, angle, pitch], at) => {
    const length = pitch - Math.min(0.24 * width, 0.2 * pitch);
    const shape = at < ferries ? "star" : colour === "grey" ? null : shapeOf(board, colour);
    const height = 0.9 * width;
    return svg(
      "g.space",
      { transform: `translate(${x} ${y}) rotate(${angle})`, is: { ferry: at < ferries } },
      svg("rect", { x: -length / 2, y: -height / 2, width: length, height, rx: 0.2 * width }),
      shape &&
        svg(
          "g",
          { transform: `rotate(${-angle})` },
          symbol(shape, (at < ferries ? 0.85 : 0.64) * width),
        ),
    );
  };
  return svg(
    "g.lane",
    { "data-lane": number, role: "button", tabindex: -1, ...paint(board, colour) },
    svg("path.halo", { d: pathThrough(tracks[number]) }),
    tunnel && svg("path.tunnel", { d: pathThrough(tracks[number]) }),
    spaces[number].map(space),
  );
}

export function place(board, number) {
  const { radius, places } = board.drawing;
  const { attraction, district } = board.places[number];
  const size = radius * (board.has_souvenirs ? 0.72 : 1);
  return svg(
    "g.place",
    {
      "data-place": number,
      role: "button",
      tabindex: -1,
      transform: `translate(${places[number].join(" ")})`,
      is: { attraction },
    },
    svg("circle.halo", { r: 1.55 * radius }),
    svg("circle.stop", { r: size }),
    district
      ? svg("text", { "font-size": 1.4 * size }, district)
      : attraction
        ? symbol("star", 1.5 * size)
        : svg("circle.core", { r: 0.42 * size }),
  );
}

export function names({ drawing }) {
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `700 ${drawing.font}px ${getComputedStyle(document.body).fontFamily}`;
  const name = ({ lines, box: [left, top, right, bottom], leader }, at) => {
    const [x, y] = drawing.places[at];
    const nearest = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
    const line = (text, row) =>
      svg(
        "text",
        {
          x: (left + right) / 2,
          y: top + ((row + 0.5) * (bottom - top)) / lines.length,
          textLength: ruler.measureText(text).width > right - left && right - left,
          lengthAdjust: "spacingAndGlyphs",
        },
        text,
      );
    return [leader && svg("path.leader", { d: pathThrough([[x, y], nearest]) }), lines.map(line)];
  };
  return svg(
    "g.names",
    { "font-size": drawing.font, "aria-hidden": true },
    drawing.labels.map(name),
  );
}
