// Erases whole strokes: one's own, or for a GM anyone's.
import { mark } from "./map-tools.js";

const REACH = 12;
const touched = new Set();
let last;

function rub(map, to) {
  const from = last ?? to;
  const samples = Math.ceil((Math.hypot(to.x - from.x, to.y - from.y) * map.scale) / REACH) || 1;
  for (const stroke of map.svg.querySelectorAll("[data-stroke]:not(.rubbed)")) {
    // A finger is wider than a line.
    stroke.classList.add("widened");
    for (let step = 1; step <= samples; step++) {
      const point = new DOMPoint(from.x + ((to.x - from.x) * step) / samples, from.y + ((to.y - from.y) * step) / samples);
      if (stroke.isPointInStroke(point)) touched.add(stroke.dataset.stroke);
    }
    stroke.classList.remove("widened");
    stroke.classList.toggle("rubbed", touched.has(stroke.dataset.stroke));
  }
  last = to;
}

export function onMove(map, start, point) {
  last ??= start;
  rub(map, point);
}

export async function onDrop(map, start, end = start) {
  rub(map, end);
  const strokes = [...touched].join(" ");
  touched.clear();
  last = undefined;
  if (strokes && !(await mark("eraser", { strokes }))) onCancel(map);
}

export function onCancel(map) {
  touched.clear();
  last = undefined;
  for (const stroke of map.svg.querySelectorAll(".rubbed")) stroke.classList.remove("rubbed");
}

export { onDrop as onTap };
