// Exploring a place: choosing a token, and moving it by tap, drag or key. The server decides what a tap means.
import "./attention.js";
import { dragToken } from "./dragging.js";
import { paintFog } from "./fog.js";
import { FINGER, MapView, fills, middleOf, squareOf } from "./map.js";
import { useTool } from "./map-tools.js";
import { ask, closeCard, showCardAt } from "./place-card.js";
import { send } from "./commands.js";
import { onKeys } from "./shortcuts.js";

const NOT_ADMITTED = 4403;
const HEADINGS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W", Numpad8: "N", Numpad9: "NE", Numpad6: "E", Numpad3: "SE", Numpad2: "S", Numpad1: "SW", Numpad4: "W", Numpad7: "NW" };
const urls = document.querySelector("[data-stage]").dataset;
const isGm = "gm" in urls;
const svg = document.getElementById("map");
const selected = document.getElementById("selected");
const deselect = document.getElementById("deselect");
let watched, isStepping, foesInSight;

/** Each may take a pointer as it goes down, by returning true. */
export const tools = [(down) => useTool(map, down), (down) => paintFog(map, down)];
export const map = new MapView(svg, { onTap, covered: FINGER ? 90 : 45, claims: (down) => tools.some((tool) => tool(down)) || drag(down) });

const movable = () => [...svg.querySelectorAll(isGm ? "[data-token]" : "[data-token][data-own]")];
const chosen = () => movable().find((token) => token.dataset.token === selected.value);

// A player always has one of their own in hand. The GM has nobody until they tap someone.
function select(token) {
  if (!isGm) token ??= movable().find((one) => !one.matches(".down, .gone")) ?? movable()[0];
  const isSame = token?.dataset.token === selected.value;
  selected.value = token?.dataset.token ?? "";
  for (const one of movable()) one.classList.toggle("selected", one === token);
  if (deselect) {
    deselect.hidden = !token;
    deselect.firstChild.textContent = `Moving ${token?.querySelector("title").textContent.split(":")[0]}`;
  }
  // The map keeps a player's own in view by itself.
  if (token && (isGm || !isSame) && token.dataset.at !== watched) map.show([squareOf(token.dataset.at)], FINGER);
  watched = token?.dataset.at;
}

// A phone shows only part of a room, and a foe who comes into sight mustn't do so off its edge.
function showNewFoes() {
  const foes = [...svg.querySelectorAll(".token.foes:not(.gone)")];
  const fresh = foes.filter(({ dataset }) => !foesInSight?.includes(dataset.token));
  if (!isGm && fresh.length) map.show([chosen(), ...fresh].filter(Boolean).map(({ dataset }) => squareOf(dataset.at)), FINGER);
  foesInSight = foes.map(({ dataset }) => dataset.token);
}

function onTap(point) {
  const token = movable().findLast((one) => fills(one, point.x, point.y));
  const at = { x: Math.max(point.x, -1), y: Math.max(point.y, -1) };
  closeCard();
  if (token && token !== chosen()) {
    select(token);
    showCardAt(at);
  } else if (urls.tap && selected.value) ask("POST", urls.tap, at);
  else showCardAt(at);
}

function drag(down) {
  const token = down.target.closest("[data-token]");
  if (!urls.walk || !movable().includes(token)) return false;
  const [x, y] = middleOf(token);
  return dragToken(map, down, {
    // A token that is drawn larger than its square is still what was tapped.
    onTap: (point) => onTap(map.grow > 1 && !isGm ? { x, y } : point),
    onDrop(piece, x, y) {
      closeCard();
      return send(urls.walk, { piece, x: Math.max(x, -1), y: Math.max(y, -1), ...(isGm && { put: 1 }) });
    },
  });
}

// A held key walks as fast as the server answers, and leaves no queue of steps behind.
document.addEventListener("keydown", async (event) => {
  const heading = HEADINGS[event.code] ?? HEADINGS[event.key];
  if (!heading || !urls.step || !selected.value || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("input, select, textarea, dialog, .dock")) return;
  event.preventDefault();
  if (event.repeat && isStepping) return;
  closeCard();
  const step = (isStepping = Promise.resolve(isStepping).then(() => ask("POST", urls.step, { heading })));
  await Promise.all([step, new Promise((resolve) => setTimeout(resolve, 200))]);
  if (isStepping === step) isStepping = undefined;
});

onKeys({
  enter() {
    const [x, y] = chosen() ? squareOf(chosen().dataset.at) : [];
    if (chosen()) showCardAt({ x: x + 0.5, y: y + 0.5 });
  },
  n: () => select(movable()[(movable().indexOf(chosen()) + 1) % movable().length]),
  h: () => document.getElementById("hold")?.click(),
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  closeCard();
  if (isGm) select();
});
deselect?.addEventListener("click", () => {
  select();
  closeCard();
});
document.addEventListener("pushed", () => {
  select(chosen());
  showNewFoes();
});
// The party has gone elsewhere. What was being typed is kept as a draft, and mustn't leave an old map on the screen.
document.addEventListener("htmx:ws:close", ({ detail }) => detail.code === NOT_ADMITTED && location.reload());
select();
showNewFoes();
