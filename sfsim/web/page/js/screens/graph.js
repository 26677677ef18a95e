// Win chance over a game. Each seat has a line of its own, since each judges by what it could know.

import { fill, html, svg } from "../dom.js";
import { seatPaint } from "../pieces.js";
import { capital, percent } from "../words.js";

const WIDTH = 1000;
const HEIGHT = 100;

export class Graph {
  constructor(decisions, onseek) {
    Object.assign(this, { decisions, onseek });
    const seek = (event) => {
      if (event.type === "pointermove" && !event.buttons) return;
      const { left, width } = this.element.getBoundingClientRect();
      onseek(
        Number(
          event.target.dataset.decision ?? Math.round(((event.clientX - left) / width) * decisions),
        ),
      );
    };
    this.element = html(".graph", {
      role: "img",
      "aria-label": "Win chance over the game",
      onpointerdown: seek,
      onpointermove: seek,
    });
  }

  /** `focus` is the seat to stress, or null for all. `ends` are the win shares, once all is reviewed. */
  show(verdicts, focus, ends, at) {
    const across = (decision) => decision / Math.max(this.decisions, 1);
    const line = (seat) => {
      const own = verdicts
        .filter((verdict) => verdict.seat === seat)
        .map((each) => [across(each.decision), each.win_share]);
      const points = [...own, ...(ends ? [[1, ends[seat - 1]]] : [])].map(([x, y]) => [
        x * WIDTH,
        (1 - y) * HEIGHT,
      ]);
      const d = `M${points.join("L")}`;
      return svg(
        "g",
        { ...seatPaint(seat), is: { faint: focus && seat !== focus } },
        seat === focus && svg("path.area", { d: `${d}V${HEIGHT}H${points[0][0]}Z` }),
        svg("path.curve", { d }),
      );
    };
    const dot = ({ decision, win_share, grade, played }) =>
      html(`span.dot.${grade}`, {
        "--x": `${100 * across(decision)}%`,
        "--y": `${100 * win_share}%`,
        "data-decision": decision,
        title: `${capital(grade)}: ${played}`,
      });
    const seats = [...new Set(verdicts.map(({ seat }) => seat))].sort(
      (a, b) => (a === focus) - (b === focus),
    );
    fill(
      this.element,
      svg(
        "svg",
        { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" },
        svg("path.even", { d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
        seats.map(line),
      ),
      [1, 0.5, 0].map((share) =>
        html("span.tick", { "--y": percent(share) }, share === 1 ? "100% to win" : percent(share)),
      ),
      html("span.cursor", { "--x": `${100 * across(at)}%` }),
      verdicts.filter(({ grade, seat }) => grade && (!focus || seat === focus)).map(dot),
    );
  }
}
