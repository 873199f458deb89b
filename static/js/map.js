// Pan, zoom and taps on an SVG map whose units are squares.
const SVG = "http://www.w3.org/2000/svg";
const TAP_SLOP = 8;
const LARGEST_SQUARE = 110;
const LARGEST_FITTED = 90;
const GLIDE = 300;
/** The square, in pixels, whose token is as wide as a finger. */
export const FINGER = matchMedia("(pointer: coarse), (max-width: 60rem)").matches ? 50 : 0;

export function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

export const squareOf = (text) => text.split(",").map(Number);
export const columnName = (x) => (x > 25 ? columnName(Math.floor(x / 26) - 1) : "") + String.fromCharCode(65 + (x % 26));
export const sizeOf = (token) => Number(token?.dataset.size ?? 1);
export const middleOf = (token) => squareOf(token.dataset.at).map((value) => value + sizeOf(token) / 2);
export const fills = (token, ...square) => squareOf(token.dataset.at).every((from, axis) => square[axis] >= from && square[axis] < from + sizeOf(token));
/** The north-west square of a token whose middle is at this point. */
export const spotAt = (token, { x, y }) => [x, y].map((value) => Math.floor(value - (sizeOf(token) - 1) / 2));

/** The block of squares that holds all the ground which this page has been sent. */
export function frameOf(svg) {
  const floor = svg.querySelector(".floor");
  const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(floor.getAttribute(name)));
  return { x, y, width, height };
}

export function blockOutline(from, to) {
  const [x, y] = ["x", "y"].map((axis) => Math.floor(Math.min(from[axis], to[axis])));
  return shape("rect", { class: "sketch", x, y, width: Math.floor(Math.max(from.x, to.x)) - x + 1, height: Math.floor(Math.max(from.y, to.y)) - y + 1 });
}

export class MapView {
  #pointers = new Map();
  #travel = 0;
  #isFitted = true;
  #drawn;
  #gliding;
  #framed;
  #followed;
  #kept;

  /** `onTap(point)` gets a place in square units. `claims(event)` may take a drag for itself.
      `covered` is how many pixels at the top, and at the bottom, have tools floating over them. */
  constructor(svg, { onTap, claims = () => false, covered = 0 }) {
    Object.assign(this, { svg, onTap, claims, covered });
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
    this.#follow();
    new ResizeObserver(() => {
      const kept = this.#kept;
      this.#isFitted ? this.fit() : this.#draw();
      if (kept) this.show(...kept, 0);
    }).observe(svg);
    document.addEventListener("pushed", () => this.#follow(GLIDE));
  }

  get size() {
    return frameOf(this.svg);
  }

  get #clearHeight() {
    return Math.max(this.svg.clientHeight - 2 * this.covered, this.svg.clientHeight / 2);
  }

  get #fitScale() {
    const { width, height } = this.size;
    return Math.min(this.svg.clientWidth / (width + 1.6), this.#clearHeight / (height + 1.6), LARGEST_FITTED) || 1;
  }

  fit(time = 0) {
    const { x, y, width, height } = this.size;
    Object.assign(this, { x: x + width / 2 - 0.2, y: y + height / 2 - 0.2, scale: this.#fitScale });
    this.#isFitted = true;
    this.#keep();
    this.#draw(time);
  }

  // The view grows with the ground that is known, and one's own token never walks out of it.
  #follow(time = 0) {
    const frame = JSON.stringify(this.size);
    const hasGrown = frame !== this.#framed;
    if (hasGrown && this.#isFitted) this.fit(time);
    const own = [...this.svg.querySelectorAll("[data-own]:not(.gone)")].map(({ dataset }) => dataset.at);
    const moved = own.find((at) => !this.#followed?.includes(at)) ?? (hasGrown && this.#isFitted && own[0]);
    if (moved) this.show([squareOf(moved)], FINGER, time, 2);
    this.#framed = frame;
    this.#followed = own;
    this.#sinkOwn();
  }

  zoom(factor, about = this) {
    const scale = Math.min(Math.max(this.scale * factor, this.#fitScale * 0.8), LARGEST_SQUARE);
    const kept = this.scale / scale;
    this.#look(about.x + (this.x - about.x) * kept, about.y + (this.y - about.y) * kept, scale);
  }

  /** Bring all of these squares into view, `wanted` pixels wide if they fit, and `margin` squares from the tools. */
  show(squares, wanted, time = GLIDE, margin = 0.7) {
    if (!squares.length) return;
    // A pane of the bar has taken the map's place.
    if (!this.svg.clientHeight) return this.#keep([squares, wanted]);
    const { x, y, width, height } = this.size;
    const axes = [[this.x, x, width, this.svg.clientWidth - 1.9 * FINGER], [this.y, y, height, this.#clearHeight]].map(([now, start, side, pixels], axis) => {
      const values = squares.map((square) => square[axis] + 0.5);
      return { now, start, side, pixels, from: Math.min(...values) - margin, to: Math.max(...values) + margin };
    });
    const scale = Math.min(Math.max(this.scale, wanted, this.#fitScale), ...axes.map(({ from, to, pixels }) => (squares[1] ? pixels / (to - from) : Infinity)));
    const isSeen = ({ now, from, to, pixels }) => Math.max(now - from, to - now) <= pixels / scale / 2;
    const middle = ({ start, side, pixels, from, to }) => {
      const half = Math.min(pixels / scale / 2 - margin, side / 2);
      return Math.min(Math.max((from + to) / 2, start + half), start + side - half);
    };
    if (this.#isFitted ? scale > this.scale : scale !== this.scale || !axes.every(isSeen)) this.#look(...axes.map(middle), scale, time);
    this.#keep([squares, wanted]);
  }

  // What was shown outlasts a change of size, until the map is moved by hand. Own tokens make up for a far target.
  #keep(kept) {
    this.#kept = kept;
    this.grow = Math.min(Math.max((kept?.[1] ?? 0) / this.scale, 1), 3);
    this.svg.style.setProperty("--grow", this.grow);
    this.#sinkOwn();
  }

  // A token drawn larger than its square goes under its neighbours, so that it hides none of them.
  #sinkOwn() {
    if (this.grow < 1.2) return;
    for (const own of this.svg.querySelectorAll("[data-own]")) {
      const apart = (token) => Math.hypot(...middleOf(token).map((value, axis) => value - middleOf(own)[axis]));
      const first = [...own.parentNode.querySelectorAll(".token")].find((token) => token === own || (apart(token) && apart(token) < (this.grow + 1) / 2));
      if (first !== own) first.before(own);
    }
  }

  within(point) {
    const { x, y, width, height } = this.size;
    return { x: Math.min(Math.max(point.x, x - 0.4), x + width + 0.4), y: Math.min(Math.max(point.y, y - 0.4), y + height + 0.4) };
  }

  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  #look(x, y, scale, time) {
    Object.assign(this, this.within({ x, y }), { scale });
    this.#isFitted = false;
    this.#keep();
    this.#draw(time);
  }

  #draw(time = 0) {
    const [width, height] = [this.svg.clientWidth / this.scale, this.svg.clientHeight / this.scale];
    if (!width || !height) return;
    const goal = [this.x - width / 2, this.y - height / 2, width, height];
    const [from, start] = [this.#drawn ?? goal, performance.now()];
    const glides = time && this.svg.querySelector("#shade") && !matchMedia("(prefers-reduced-motion)").matches;
    const step = () => {
      const left = glides ? Math.max(1 - (performance.now() - start) / time, 0) ** 2 : 0;
      this.#drawn = goal.map((value, index) => value + (from[index] - value) * left);
      this.svg.setAttribute("viewBox", this.#drawn.join(" "));
      if (left) this.#gliding = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#gliding);
    step();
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
