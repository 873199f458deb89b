// Measures as the rules do: from square to square, with a diagonal counting as one. Only its user sees it.
import { shape } from "./map.js";
import { sketch } from "./map-tools.js";

const FEET = 5;
let first;

function measure(map, ...ends) {
  const [from, to] = ends.map(({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 }));
  const squares = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const pixel = 1 / map.scale;
  // Above the finger, and never off the screen.
  const view = map.svg.viewBox.baseVal;
  const x = Math.min(Math.max(to.x, view.x + 80 * pixel), view.x + view.width - 80 * pixel);
  const y = Math.max(to.y - 0.5 - 24 * pixel, view.y + 24 * pixel);
  const label = shape("text", { class: "ruler-label", transform: `translate(${x} ${y}) scale(${pixel})` });
  label.textContent = squares ? `${squares} ${squares === 1 ? "square" : "squares"} · ${squares * FEET} ft` : "";
  const dots = [from, to].map((end) => shape("circle", { class: "ruler", cx: end.x, cy: end.y, r: 4 * pixel }));
  sketch(shape("path", { class: "ruler", d: `M${from.x} ${from.y}L${to.x} ${to.y}` }), ...dots, label);
}

export function onMove(map, from, to) {
  first = undefined;
  measure(map, from, to);
}

export function onTap(map, point) {
  const from = document.querySelector("path.ruler") && first;
  measure(map, from || point, point);
  first = from ? undefined : point;
}

export { onMove as onDrop };
