// Zooming and dragging a board, by wheel, finger or button.

const MOST = 5;
const DRAG_PIXELS = 6;

export class Zoom {
  constructor(element, [width, height]) {
    Object.assign(this, { element, width, height, pointers: new Map(), wasDragged: false });
    this.reset();
    element.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => this.onDown(event));
    element.addEventListener("pointermove", (event) => this.onMove(event));
    for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
      element.addEventListener(name, (event) => this.pointers.delete(event.pointerId));
    }
  }

  reset() {
    this.moveTo(1, this.width / 2, this.height / 2);
  }

  /** Zoom by a factor, keeping a point of the board where it is. */
  by(factor, [x, y] = [this.x, this.y]) {
    const scale = Math.min(Math.max(this.scale * factor, 1), MOST);
    const kept = this.scale / scale;
    this.moveTo(scale, x + (this.x - x) * kept, y + (this.y - y) * kept);
  }

  /** Bring a point of the board into view. */
  reveal([x, y]) {
    const isOff =
      Math.abs(x - this.x) > (0.45 * this.width) / this.scale ||
      Math.abs(y - this.y) > (0.45 * this.height) / this.scale;
    if (isOff) this.moveTo(this.scale, x, y);
  }

  toBoard({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.element.getScreenCTM().inverse(),
    );
    return [x, y];
  }

  get pixelsPerUnit() {
    return this.element.getScreenCTM().a;
  }

  moveTo(scale, x, y) {
    const [width, height] = [this.width / scale, this.height / scale];
    this.scale = scale;
    this.x = Math.min(Math.max(x, width / 2), this.width - width / 2);
    this.y = Math.min(Math.max(y, height / 2), this.height - height / 2);
    this.element.setAttribute(
      "viewBox",
      `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`,
    );
    this.element.classList.toggle("zoomed", scale > 1);
  }

  onWheel(event) {
    const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
    if (pageScrolls && !event.ctrlKey) return;
    event.preventDefault();
    this.by(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), this.toBoard(event));
  }

  onDown(event) {
    if (!this.pointers.size) this.wasDragged = false;
    this.pointers.set(event.pointerId, event);
  }

  onMove(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    if (!other && (this.scale === 1 || (!this.wasDragged && apart(last, event) < DRAG_PIXELS)))
      return;
    this.wasDragged = true;
    this.pointers.set(event.pointerId, event);
    if (other) return this.by(apart(event, other) / (apart(last, other) || 1), this.toBoard(other));
    const [from, to] = [this.toBoard(last), this.toBoard(event)];
    this.moveTo(this.scale, this.x + from[0] - to[0], this.y + from[1] - to[1]);
  }
}
