// Which of the ruler, the pen, the eraser and the pointer is in hand. The first three load when they are first picked.
import { follow } from "./dragging.js";
import { notice } from "./notices.js";
import { send } from "./commands.js";

const MODULES = { ruler: () => import("./ruler.js"), pen: () => import("./pen.js"), eraser: () => import("./eraser.js") };
const HINTS = { ruler: "Drag to measure, or tap two squares.", pen: "Drag to draw. Two fingers move the map.", eraser: "Tap a stroke, or rub across it.", point: "Tap a square, and everyone sees it." };
const [toggle, ping, fog] = ["measure", "ping", "fog"].map((id) => document.getElementById(id));
const strip = document.querySelector(".map-tools");
const pointer = {
  onTap(_, { x, y }) {
    hold();
    mark("point", { points: `${Math.floor(x) + 0.5},${Math.floor(y) + 0.5}` });
  },
};
let tool;

export const mark = (name, values) => send(strip.dataset.url, { tool: name, ...values });
export const sketch = (...shapes) => document.getElementById("tool-sketch").replaceChildren(...shapes);

function hold(name) {
  if (name && fog?.ariaPressed === "true") fog.click();
  tool = name === "point" ? pointer : MODULES[name]?.();
  strip.hidden = !(name in MODULES);
  toggle.ariaPressed = String(!strip.hidden);
  if (ping) ping.ariaPressed = String(name === "point");
  sketch();
  if (name) notice(HINTS[name], "plain");
}

/** Takes the pointer, if a tool is in hand. */
export function useTool(map, down) {
  if (!tool) return false;
  const held = tool;
  const passed = ["onTap", "onMove", "onDrop", "onCancel"].map((name) => [name, async (...points) => (await held)[name]?.(map, ...points)]);
  return follow(map, down, Object.fromEntries(passed));
}

if (strip) {
  const picked = () => strip.querySelector(":checked").value;
  toggle.addEventListener("click", () => hold(strip.hidden ? picked() : undefined));
  ping?.addEventListener("click", () => hold(tool === pointer ? undefined : "point"));
  fog?.addEventListener("click", () => fog.ariaPressed === "true" && hold());
  strip.addEventListener("change", () => hold(picked()));
  strip.querySelector("[data-done]").addEventListener("click", () => hold());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hold());
}
