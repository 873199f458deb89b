// The map editor. Every tool works by drag, by taps, and by the arrow keys with Enter.
import "./grid-fitting.js";
import { dragToken, follow } from "./dragging.js";
import { dragMarker } from "./marker-dragging.js";
import { MapView, blockOutline, columnName, fills, middleOf, shape, sizeOf, spotAt, squareOf } from "./map.js";
import { send } from "./commands.js";

const LINES = ["wall", "door", "window"];
const FACINGS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const HELP = {
  move: "Drag a token or a thing. Tap a door or a thing to set it up.",
  line: "Drag from corner to corner, or tap each in turn.",
  area: "Tap a square, or drag over several.",
  retype: "Tap a wall to make it a door, again for a window, and again for a wall.",
  fog: "Tap, or drag over a block. Players see nothing that is under fog.",
  erase: "Tap a wall, a thing or a square, or drag over several.",
};
const urls = document.getElementById("draw-tools").dataset;
const svg = document.getElementById("map");
const map = new MapView(svg, { onTap: tap, claims });
const compass = document.getElementById("compass");
const hasFacing = !svg.classList.contains("no-facing");
const statBlock = document.getElementById("picked");
let selected, described, anchor, cursor, turning;

const group = () => document.querySelector("[name=tool]:checked");
const picked = () => document.querySelector(`[name="tool-${group().value}"]:checked`) ?? group();
const tool = () => picked().value;
const isPlacing = () => group().value === "things";
const openForm = (url, values) => htmx.ajax("GET", `${url}?${new URLSearchParams(values)}`, { target: "#dialog-body" });
const isLine = () => LINES.includes(tool());
const tokenOf = (id) => id && document.getElementById(`token-${id}`);
const corner = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });
const place = (id, x, y) => send(urls.place, { id, x, y });
const settings = () => Object.fromEntries([...document.querySelectorAll(`[data-brush="${tool()}"] :is(select, input:checked)`)].map(({ name, value }) => [name, value]));
const stroke = (from, to) => send(urls.stroke, { ...settings(), tool: tool(), x: from.x, y: from.y, to_x: to.x, to_y: to.y });

const nameOf = (token) => token.querySelector("title").textContent.replace(/:[^:]*$/, "");
const tokenAt = (x, y) => [...svg.querySelectorAll("[data-token]")].find((token) => fills(token, x, y));

const within = (point) => map.within(point);

function outline(from, to) {
  if (isLine()) return shape("line", { class: "sketch", x1: corner(from).x, y1: corner(from).y, x2: corner(to).x, y2: corner(to).y });
  return blockOutline(from, to);
}

// The keyboard's cursor is a square, or for a line that square's upper left corner.
const cursorPoint = () => (isLine() ? { x: cursor[0], y: cursor[1] } : { x: cursor[0] + 0.5, y: cursor[1] + 0.5 });

function help(token) {
  const effect = picked().dataset.help ?? "";
  const use = isPlacing() ? `Tap a square. ${effect}` : HELP[tool()] ?? `${HELP[isLine() ? "line" : "area"]} ${effect}`;
  const advice = token ? `${nameOf(token)}: pick a square${hasFacing ? ", or a way to face" : ""}.` : use;
  if (!cursor) return advice;
  const there = tokenAt(...cursor);
  const enter = token ? `puts ${nameOf(token)} here${hasFacing ? ", T turns it" : ""}` : tool() === "move" ? "picks a token up, or sets up what is there" : anchor ? "ends the line" : "uses the tool";
  return `${columnName(cursor[0])}${cursor[1] + 1}${there ? `, ${nameOf(there)}` : ""}. Enter ${enter}. Shift moves by five.`;
}

// Beside the map, and not in a dialog, so that the next tap can still move the token.
function describe(id) {
  described = tokenOf(id) ? id : undefined;
  if (described) htmx.ajax("GET", statBlock.dataset.url.replace("PIECE", id), { source: statBlock, target: statBlock, swap: "innerHTML" });
  else statBlock.replaceChildren();
}

function draw(sketch) {
  // The map may have shrunk, and only a line's cursor may stand on its far edge.
  cursor &&= [map.size.width, map.size.height].map((side, axis) => Math.min(Math.max(cursor[axis], 0), side - !isLine()));
  const marks = sketch ? [sketch] : [];
  const token = tokenOf(selected);
  if (token) {
    const [cx, cy] = middleOf(token);
    marks.push(shape("circle", { class: "target picked", cx, cy, r: 0.6 * sizeOf(token) }));
  }
  if (anchor) marks.push(shape("circle", { class: "goal", cx: anchor.x, cy: anchor.y, r: 0.15 }));
  if (cursor) marks.push(outline(anchor ?? cursorPoint(), cursorPoint()));
  document.getElementById("marks").replaceChildren(...marks);
  compass.hidden = !(token && hasFacing);
  for (const box of document.querySelectorAll("[data-brush]")) box.hidden = box.dataset.brush !== tool();
  for (const row of document.querySelectorAll("[data-group]")) row.hidden = row.dataset.group !== group().value;
  for (const button of compass.children) button.setAttribute("aria-pressed", button.value === token?.dataset.facing);
  document.getElementById("tool-help").textContent = help(token);
}

async function putThing(values) {
  const isPlaced = await send(`${urls.newFeature}?${new URLSearchParams(values)}`, { at_once: 1 });
  // Lights are placed by the dozen, and seldom changed.
  if (isPlaced && values.kind !== "light") openForm(urls.newFeature, values);
}

function tap(point) {
  const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
  const isOnMap = x >= 0 && y >= 0 && x < map.size.width && y < map.size.height;
  if (tool() === "move") {
    const id = tokenAt(x, y)?.dataset.token;
    const spot = { x: within(point).x, y: within(point).y };
    // A second tap on a token reaches what lies under it, or beside it.
    if (id ? id === selected : !tokenOf(selected)) openForm(urls.featureAt, spot);
    else if (!id && isOnMap) place(selected, ...spotAt(tokenOf(selected), point));
    selected = id === selected ? undefined : id;
    describe(selected);
  } else if (isPlacing()) {
    if (isOnMap) putThing({ kind: tool(), x, y });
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
  if (tool() === "move") return dragToken(map, down, { onDrop: place, onTap: tap }) || dragMarker(map, down, urls.newFeature, tap);
  if (tool() === "retype" || isPlacing()) return false;
  return follow(map, down, {
    onTap: tap,
    onMove: (from, to) => draw(outline(within(from), within(to))),
    onCancel: draw,
    onDrop(from, to) {
      const [first, last] = [from, to].map((point) => corner(within(point)));
      if (isLine() && first.x === last.x && first.y === last.y) return tap(from);
      anchor = undefined;
      stroke(within(from), within(to));
      draw();
    },
  });
}

// A second press can come before the first has been pushed back, and must go on from it.
function turn(by) {
  const token = tokenOf(selected);
  if (!token) return;
  const from = turning?.id === selected && performance.now() - turning.at < 1000 ? turning.facing : token.dataset.facing;
  face(FACINGS[(FACINGS.indexOf(from) + by + 8) % 8]);
}

function face(facing) {
  turning = { id: selected, facing, at: performance.now() };
  send(urls.place, { id: selected, facing });
}

svg.addEventListener("keydown", (event) => {
  if (event.key in ARROWS) {
    const first = tokenOf(selected) ?? svg.querySelector("[data-token]");
    if (cursor) cursor = cursor.map((value, axis) => value + ARROWS[event.key][axis] * (event.shiftKey ? 5 : 1));
    else cursor = first ? squareOf(first.dataset.at) : [0, 0];
  } else if (["Enter", " "].includes(event.key) && cursor) {
    if (tool() === "erase") stroke({ x: cursor[0] + 0.1, y: cursor[1] + 0.1 }, { x: cursor[0] + 0.9, y: cursor[1] + 0.9 });
    else tap(cursorPoint());
  } else if (event.key === "d" && cursor && !(event.ctrlKey || event.metaKey)) openForm(urls.featureAt, { x: cursor[0] + 0.5, y: cursor[1] + 0.5, door: 1 });
  else if (event.key === "Escape") selected = anchor = undefined;
  else return;
  event.preventDefault();
  draw();
  if (cursor) map.show([cursor], 16);
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea") || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (key === "z" && (event.ctrlKey || event.metaKey)) document.getElementById(event.shiftKey ? "redo" : "undo").click();
  else if (key === "t" && !(event.ctrlKey || event.metaKey || event.altKey)) turn(event.shiftKey ? -1 : 1);
});

compass.addEventListener("click", ({ target }) => target.closest("button") && face(target.closest("button").value));
// A box that has been ticked by hand no longer follows its attribute, which is all that an undo changes.
new MutationObserver((changes) => changes.forEach(({ target }) => (target.checked = target.defaultChecked)))
  .observe(document.querySelector(".roster-pane"), { subtree: true, attributeFilter: ["checked"] });
// The push for a tick can come before its reply, while the form is still kept from being morphed.
document.querySelector(".roster-pane").addEventListener("change", ({ target }) => target.name === "piece" && (target.defaultChecked = target.checked));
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
  describe(described);
  draw();
});
draw();
