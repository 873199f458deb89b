// A freehand stroke, shown at once and sent when it ends.
import { shape } from "./map.js";
import { mark, sketch } from "./map-tools.js";

const MOST_POINTS = 200;
const PIXELS_APART = 4;
let points = [];

const written = (list) => list.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");

export function onMove(map, start, point) {
  if (!points.length) points.push(start);
  const last = points.at(-1);
  if (Math.hypot(point.x - last.x, point.y - last.y) * map.scale >= PIXELS_APART) points.push(point);
  sketch(shape("polyline", { class: "stroke", points: written(points) }));
}

export async function onDrop(map, start, end) {
  const every = Math.ceil(points.length / (MOST_POINTS - 1));
  const kept = [...points.filter((_, index) => index % every === 0), end];
  points = [];
  await mark("pen", { points: written(kept) });
  // Long enough for the push to bring the real one.
  setTimeout(() => document.querySelector("#tool-sketch .stroke") && !points.length && sketch(), 200);
}

export const onTap = (map, { x, y }) => mark("pen", { points: written([{ x: x - 0.02, y }, { x: x + 0.02, y }]) });

export function onCancel() {
  points = [];
  sketch();
}
