// Pan, zoom and taps on an SVG map whose units are squares.
const SVG = "http://www.w3.org/2000/svg";
const TAP_SLOP = 8;
const LARGEST_SQUARE = 110;

export function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

export const squareOf = (text) => text.split(",").map(Number);

export function blockOutline(from, to) {
  const [x, y] = ["x", "y"].map((axis) => Math.floor(Math.min(from[axis], to[axis])));
  return shape("rect", { class: "sketch", x, y, width: Math.floor(Math.max(from.x, to.x)) - x + 1, height: Math.floor(Math.max(from.y, to.y)) - y + 1 });
}

export class MapView {
  #pointers = new Map();
  #travel = 0;
  #isFitted = true;

  /** `onTap(point)` gets a place in square units. `claims(event)` may take a drag for itself. */
  constructor(svg, { onTap, claims = () => false }) {
    Object.assign(this, { svg, onTap, claims });
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), this.pointAt(event));
    }, { passive: false });
    for (const button of svg.parentElement.querySelectorAll("[data-zoom]")) {
      const { zoom } = button.dataset;
      button.addEventListener("click", () => (zoom === "fit" ? this.fit() : this.zoom(Number(zoom))));
    }
    this.fit();
    new ResizeObserver(() => (this.#isFitted ? this.fit() : this.#draw())).observe(svg);
  }

  get size() {
    return { width: Number(this.svg.dataset.width), height: Number(this.svg.dataset.height) };
  }

  get #fitScale() {
    const { width, height } = this.size;
    return Math.min(this.svg.clientWidth / (width + 1.6), this.svg.clientHeight / (height + 1.6), LARGEST_SQUARE) || 1;
  }

  fit() {
    const { width, height } = this.size;
    Object.assign(this, { x: width / 2 - 0.2, y: height / 2 - 0.2, scale: this.#fitScale });
    this.#isFitted = true;
    this.#draw();
  }

  zoom(factor, about = this) {
    const scale = Math.min(Math.max(this.scale * factor, this.#fitScale * 0.8), LARGEST_SQUARE);
    const kept = this.scale / scale;
    this.#look(about.x + (this.x - about.x) * kept, about.y + (this.y - about.y) * kept, scale);
  }

  /** Bring these squares into view, no smaller than a finger can tap. */
  show(squares, smallest) {
    if (!squares.length || !this.svg.clientWidth) return;
    const scale = Math.max(this.scale, smallest);
    const [xs, ys] = [0, 1].map((axis) => squares.map((square) => square[axis] + 0.5));
    const isSeen = (values, middle, pixels) => values.every((value) => Math.abs(value - middle) < pixels / scale / 2 - 1.5);
    if (scale === this.scale && this.#isFitted) return;
    if (scale === this.scale && isSeen(xs, this.x, this.svg.clientWidth) && isSeen(ys, this.y, this.svg.clientHeight)) return;
    const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
    const within = (value, side, pixels) => {
      const half = Math.min(pixels / scale / 2 - 0.8, side / 2);
      return Math.min(Math.max(value, half), side - half);
    };
    const { width, height } = this.size;
    this.#look(within(middle(xs), width, this.svg.clientWidth), within(middle(ys), height, this.svg.clientHeight), scale);
  }

  within({ x, y }) {
    const { width, height } = this.size;
    return { x: Math.min(Math.max(x, -0.4), width + 0.4), y: Math.min(Math.max(y, -0.4), height + 0.4) };
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  #look(x, y, scale) {
    const { width, height } = this.size;
    Object.assign(this, { x: Math.min(Math.max(x, 0), width), y: Math.min(Math.max(y, 0), height), scale });
    this.#isFitted = false;
    this.#draw();
  }

  #draw() {
    const [width, height] = [this.svg.clientWidth / this.scale, this.svg.clientHeight / this.scale];
    if (width && height) this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
  }

  #down(event) {
    if (event.button > 1 || (event.button === 0 && event.isPrimary && this.claims(event))) return;
    this.#travel = this.#pointers.size ? Infinity : 0;
    this.#pointers.set(event.pointerId, event);
    this.svg.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.#pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.#pointers.set(event.pointerId, event);
    this.#travel += apart(event, last);
    if (other) this.zoom(apart(event, other) / (apart(last, other) || 1), this.pointAt(other));
    else if (this.#travel > TAP_SLOP) {
      this.#look(this.x - (event.clientX - last.clientX) / this.scale, this.y - (event.clientY - last.clientY) / this.scale, this.scale);
    }
  }

  #up(event) {
    if (this.#pointers.delete(event.pointerId) && this.#travel <= TAP_SLOP) this.onTap(this.pointAt(event), event);
  }
}
