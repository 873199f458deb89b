// Joins the map to the prompt. The form is the truth: the map only lights its options and picks them.
import { withStorage } from "./draft-store.js";
import "./attention.js";
import "./deferred.js";
import "./shortcuts.js";
import { dragToken } from "./dragging.js";
import { fold } from "./folding.js";
import { FINGER, MapView, columnName, fills, middleOf, shape, sizeOf, squareOf } from "./map.js";
import { useTool } from "./map-tools.js";
import { notice } from "./notices.js";
import { isInPlay, parentChoice } from "./prompt-fields.js";
import { send } from "./commands.js";

const prompt = document.getElementById("prompt");
const field = document.querySelector(".map-pane");
const svg = document.getElementById("map");
const map = svg && new MapView(svg, { onTap, claims });
let shown, doors, fog;

// Only a GM has the brush.
if (field.dataset.place) Promise.all([import("./doors.js"), import("./fog.js")]).then((both) => ([doors, fog] = both));

const openForm = () => prompt.querySelector(".stand-in[open] > .prompt-form") ?? prompt.querySelector("[data-prompt]");
const tokenOf = (id) => document.getElementById(`token-${id}`);
const placeOf = (id) => tokenOf(id) && squareOf(tokenOf(id).dataset.at);
const all = (selector, root = openForm()) => [...(root?.querySelectorAll(selector) ?? [])];
const goalOf = (option) => squareOf(option.dataset.path.split(" ").at(-1));
// A bare number stands for the path of the option at that place in the list.
const pathOf = (option) => option.dataset.path.split(" ").flatMap((part) => (isNaN(part) ? [squareOf(part)] : pathOf(option.parentNode[part])));
const sizeAt = (option) => (option.dataset.area ? 1 : sizeOf(tokenOf(option.closest(".part").dataset.owner)));
const showStatBlock = (id) => htmx.ajax("GET", field.dataset.statBlock.replace("PIECE", id), { source: field, target: "#dialog-body" });

function pick(control) {
  const input = control.closest("select") ?? control;
  if (input === control) control.checked = true;
  else control.selected = true;
  if (parentChoice(input)) pick(parentChoice(input));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function pickPiece(id) {
  const targets = all(`input[data-piece="${id}"]`);
  const inPlay = targets.filter(isInPlay);
  (inPlay.length ? inPlay : targets.slice(0, 1)).forEach(pick);
  return targets.length > 0;
}

// Each target has its own list of perks, for the odds, but a perk that was picked should outlast a change of target.
const perks = new Map();

function carryOver({ target }) {
  const parent = target.type === "radio" && parentChoice(target);
  if (!parent?.dataset?.piece) return;
  perks.set(parent.name, target.value);
  pickPerk(parent.closest(".picker"), ":scope > .option > .then", target.value);
}

function carryInto({ target }) {
  const parent = parentChoice(target);
  if (perks.has(parent?.name)) pickPerk(target.parentElement, ":scope", perks.get(parent.name));
}

function pickPerk(root, lists, value) {
  for (const twin of all(`${lists} > .picker > .option > input, ${lists} > .submenu > .picker > .option > input`, root)) {
    if (twin.value !== value || twin.checked) continue;
    twin.checked = true;
    twin.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function onTap({ x, y }) {
  const tokens = all("[data-at]", svg).filter((token) => fills(token, x, y)).reverse();
  // Of the spots where a large mover would fill the square, the one centred nearest to the tap.
  const offsets = (option, half = sizeAt(option) / 2) => goalOf(option).map((from, axis) => [x, y][axis] - from - half);
  const squares = all("option[data-path]").filter((option) => offsets(option).every((by) => Math.abs(by) <= sizeAt(option) / 2));
  squares.sort((one, other) => Math.hypot(...offsets(one)) - Math.hypot(...offsets(other)));
  const square = squares.find(isInPlay) ?? squares[0];
  if (square && isInPlay(square)) pick(square);
  else if (tokens.some((token) => pickPiece(token.dataset.token))) return;
  else if (square) pick(square);
  else if (tokens.length) {
    const barred = all(`[data-barred-piece="${tokens[0].dataset.token}"]`)[0];
    if (barred) notice(barred.textContent, "plain");
    else showStatBlock(tokens[0].dataset.token);
  } else if (all("option[data-path]").length) notice("That square is out of reach.", "plain");
}

// A GM's drag is a move if the prompt offers that move, and an overruling if not.
function claims(down) {
  if (useTool(map, down)) return true;
  if (!field.dataset.place) return false;
  if (fog?.paintFog(map, down) || doors?.tapDoor(map, down)) return true;
  return dragToken(map, down, {
    onTap,
    onDrop(who, x, y) {
      const offered = all(`[data-owner="${who}"] option[data-path]`).find((option) => String(goalOf(option)) === `${x},${y}`);
      if (offered) return pick(offered);
      return send(field.dataset.place, { who, square: `${columnName(Math.max(x, 0))}${Math.max(y, 0) + 1}` });
    },
  });
}

function drawChoices() {
  const marks = [];
  const lit = [];
  for (const select of all("select:has([data-path])")) {
    const state = isInPlay(select) ? "lit" : "lit faint";
    const size = sizeAt(select.options[0]);
    const filled = [...select.options].flatMap((option) => {
      const [x, y] = goalOf(option);
      return Array.from({ length: size * size }, (_, n) => `${x + (n % size)},${y + Math.floor(n / size)}`);
    });
    const boxes = [...new Set(filled)].map(squareOf).map(([x, y]) => `M${x + 0.06} ${y + 0.06}h.88v.88h-.88z`);
    lit.push(shape("path", { class: state, d: boxes.join("") }));
    const start = placeOf(select.closest(".part").dataset.owner);
    if (!isInPlay(select) || !start) continue;
    const way = [start, ...pathOf(select.selectedOptions[0])].map(([x, y]) => [x + size / 2, y + size / 2]);
    lit.push(shape("polyline", { class: "way", points: way.join(" ") }));
    marks.push(shape("circle", { class: "goal", cx: way.at(-1)[0], cy: way.at(-1)[1], r: size / 2 - 0.2 }));
  }
  for (const input of all("input[data-piece]").filter(isInPlay)) {
    const token = tokenOf(input.dataset.piece);
    const [cx, cy] = token ? middleOf(token) : [];
    if (token) marks.push(shape("circle", { class: input.checked ? "target picked" : "target", cx, cy, r: 0.58 * sizeOf(token) }));
  }
  for (const { dataset } of all("[data-area]:checked").filter(isInPlay)) lit.push(shape("path", { class: "area", d: dataset.area }));
  document.getElementById("lit").replaceChildren(...lit);
  document.getElementById("marks").replaceChildren(...marks);
}

// The button says what it will do, so that a tap on the map can be checked at a glance.
function sayChoice() {
  const button = openForm()?.querySelector(":not(.batch) > .prompt-buttons [data-says-choice]");
  if (!button) return;
  const chosen = all("input[type=radio]:checked, select").filter(isInPlay);
  const words = chosen.map((control) => control.selectedOptions?.[0].text.split(":")[0] ?? control.labels[0].firstChild.textContent);
  button.textContent = words.join(" · ") || "Confirm";
}

// Whoever is choosing and what they have chosen. Failing that, one's own tokens, with their targets or whoever is acting.
function inQuestion(form) {
  const ids = (selector, key, root) => all(selector, root).map(({ dataset }) => dataset[key]);
  const own = ids("[data-own]:not(.gone)", "token", svg);
  const acting = ids(".token.awaited", "token", svg);
  const owners = form?.querySelector(".picker") ? ids(".part", "owner") : own;
  const goals = all("select:has([data-path])").filter(isInPlay).map((select) => goalOf(select.selectedOptions[0]));
  let others = all("input[data-piece]:checked").filter(isInPlay).map(({ dataset }) => dataset.piece);
  if (!form && acting.length === 1) others = acting;
  else if (!others.length && !goals.length) others = owners.flatMap((id) => ids(`[data-from="${id}"]`, "to", svg));
  return [...[...owners, ...others].map(placeOf), ...goals].filter(Boolean);
}

function refresh(event) {
  sayChoice();
  fold();
  if (!map) return;
  drawChoices();
  const form = openForm();
  const squares = inQuestion(form);
  map.covered = FINGER && Math.max(FINGER, document.querySelector(".table-top").offsetHeight);
  // The map doesn't zoom in under a finger that has just picked on it.
  const isPicked = event?.type === "input" && !event.isTrusted;
  if (shown !== (shown = `${form?.id} ${squares}`)) map.show(squares, form && !isPicked ? FINGER : 0);
}

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-piece-card], [data-card]");
  const id = card?.dataset.pieceCard ?? card?.dataset.card;
  if (id && (target.closest("button.emblem") || !(target.closest("button") || pickPiece(id)))) showStatBlock(id);
});
const toggleList = () => import("./field-list.js").then((list) => list.toggle());
document.getElementById("as-list")?.addEventListener("click", toggleList);
if (map && withStorage((kept) => kept.getItem("field")) === "list") toggleList();
document.addEventListener("pushed", refresh);
prompt.addEventListener("input", carryOver);
prompt.addEventListener("part:loaded", carryInto);
prompt.addEventListener("input", refresh);
prompt.addEventListener("toggle", refresh, true);
// A map too large to read whole opens on those who are fighting.
if (map?.scale < 32) map.show(all(".card-of", document).map(({ dataset }) => placeOf(dataset.card)).filter(Boolean), 48, 0, 2);
refresh();
