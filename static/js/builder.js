// The map editor. Every tool works by drag, by taps, and by the arrow keys with Enter.
import { dragToken, follow } from "./dragging.js";
import { MapView, shape, squareOf } from "./map.js";
import { send } from "./send.js";

const LINES = ["wall", "door", "window"];
const FACINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const HELP = {
  move: "Drag a token, or tap it and then a square. Drag the ground to pan.",
  line: "Drag from corner to corner, or tap one and then the other.",
  area: "Tap a square, or drag over several.",
  erase: "Tap a wall or a square, or drag over everything that should go.",
};
const urls = document.getElementById("draw-tools").dataset;
const svg = document.getElementById("map");
const map = new MapView(svg, { onTap: tap, claims });
let selected, anchor, cursor;

const tool = () => document.querySelector("[name=tool]:checked").value;
const isLine = () => LINES.includes(tool());
const tokenOf = (id) => id && document.getElementById(`token-${id}`);
const corner = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });
const place = (id, x, y) => send(urls.place, { id, x, y });
const stroke = (from, to) => send(urls.stroke, { tool: tool(), x: from.x, y: from.y, to_x: to.x, to_y: to.y });

function within({ x, y }) {
  const { width, height } = map.size;
  return { x: Math.min(Math.max(x, -0.4), width + 0.4), y: Math.min(Math.max(y, -0.4), height + 0.4) };
}

function outline(from, to) {
  if (isLine()) return shape("line", { class: "sketch", x1: corner(from).x, y1: corner(from).y, x2: corner(to).x, y2: corner(to).y });
  const [x, y] = ["x", "y"].map((axis) => Math.floor(Math.min(from[axis], to[axis])));
  return shape("rect", { class: "sketch", x, y, width: Math.floor(Math.max(from.x, to.x)) - x + 1, height: Math.floor(Math.max(from.y, to.y)) - y + 1 });
}

// The keyboard's cursor is a square, or for a line that square's upper left corner.
const cursorPoint = () => (isLine() ? { x: cursor[0], y: cursor[1] } : { x: cursor[0] + 0.5, y: cursor[1] + 0.5 });

function draw(sketch) {
  const marks = sketch ? [sketch] : [];
  const token = tokenOf(selected);
  if (token) {
    const [x, y] = squareOf(token.dataset.at);
    marks.push(shape("circle", { class: "target picked", cx: x + 0.5, cy: y + 0.5, r: 0.6 }));
  }
  if (anchor) marks.push(shape("circle", { class: "goal", cx: anchor.x, cy: anchor.y, r: 0.15 }));
  if (cursor) marks.push(outline(anchor ?? cursorPoint(), cursorPoint()));
  document.getElementById("marks").replaceChildren(...marks);
  document.getElementById("turn").hidden = !token;
  const help = token ? `${token.querySelector("title").textContent.split(":")[0]}: tap a square to put it there.` : HELP[tool()] ?? HELP[isLine() ? "line" : "area"];
  document.getElementById("tool-help").textContent = help;
}

function tap(point) {
  const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
  if (tool() === "move") {
    const id = svg.querySelector(`[data-at="${x},${y}"]`)?.dataset.token;
    if (!id && tokenOf(selected)) place(selected, x, y);
    selected = id === selected ? undefined : id;
  } else if (!isLine()) stroke(within(point), within(point));
  else if (!anchor) anchor = corner(within(point));
  else {
    const end = corner(within(point));
    if (end.x !== anchor.x || end.y !== anchor.y) stroke(anchor, end);
    anchor = undefined;
  }
  draw();
}

function claims(down) {
  cursor = undefined;
  if (tool() === "move") return dragToken(map, down, { onDrop: place, onTap: tap });
  return follow(map, down, {
    onTap: tap,
    onMove: (from, to) => draw(outline(within(from), within(to))),
    onDrop(from, to) {
      anchor = undefined;
      stroke(within(from), within(to));
      draw();
    },
  });
}

function turn() {
  const token = tokenOf(selected);
  if (token) send(urls.place, { id: selected, facing: FACINGS[(FACINGS.indexOf(token.dataset.facing) + 1) % 8] });
}

svg.addEventListener("keydown", (event) => {
  const { width, height } = map.size;
  if (event.key in ARROWS) {
    const [last, step] = [[width, height].map((side) => side - !isLine()), ARROWS[event.key]];
    cursor = cursor ? cursor.map((value, axis) => Math.min(Math.max(value + step[axis], 0), last[axis])) : [width >> 1, height >> 1];
    map.show([cursor], 0);
  } else if (event.key === "Enter" && cursor) {
    if (tool() === "erase") stroke({ x: cursor[0] + 0.1, y: cursor[1] + 0.1 }, { x: cursor[0] + 0.9, y: cursor[1] + 0.9 });
    else tap(cursorPoint());
  } else if (event.key === "Escape") selected = anchor = undefined;
  else return;
  event.preventDefault();
  draw();
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea") || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key === "z" && (event.ctrlKey || event.metaKey)) document.getElementById(event.shiftKey ? "redo" : "undo").click();
  else if (key === "t" && !(event.ctrlKey || event.metaKey || event.altKey)) turn();
});

document.getElementById("turn").addEventListener("click", turn);
document.getElementById("draw-tools").addEventListener("change", () => {
  selected = anchor = undefined;
  draw();
});
document.addEventListener("pushed", () => {
  const { width, height } = document.getElementById("map-size").dataset;
  if (width !== svg.dataset.width || height !== svg.dataset.height) {
    Object.assign(svg.dataset, { width, height });
    map.fit();
  }
  draw();
});
draw();
