// Which lane or place a tap or an arrow key means.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function distanceToLine([x, y], points) {
  const toPiece = ([ax, ay], at) => {
    const [bx, by] = points[at + 1] ?? points[at];
    const [across, down] = [bx - ax, by - ay];
    const along = ((x - ax) * across + (y - ay) * down) / (across ** 2 + down ** 2 || 1);
    const share = Math.min(Math.max(along, 0), 1);
    return Math.hypot(x - ax - share * across, y - ay - share * down);
  };
  return Math.min(...points.map(toPiece));
}

function cheapest(targets, cost, most = Infinity) {
  const costs = targets.map(cost);
  const least = Math.min(...costs);
  return least < most ? targets[costs.indexOf(least)] : null;
}

/** A finger is wider than a lane, so a near miss counts. */
export function nearest(targets, point, reach) {
  return cheapest(targets, ({ points, radius }) => distanceToLine(point, points) - radius, reach);
}

export const isArrow = (key) => Object.hasOwn(ARROWS, key);

export function neighbour(targets, from, arrow) {
  const [across, down] = ARROWS[arrow];
  return cheapest(targets, ({ middle: [x, y] }) => {
    const [dx, dy] = [x - from.middle[0], y - from.middle[1]];
    const ahead = dx * across + dy * down;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * down - dy * across) : Infinity;
  });
}
