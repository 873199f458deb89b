// A fight as a list: what the map shows, in words. It is read off the map, so it can't tell more than the map does.
import { withStorage } from "./draft-store.js";
import { columnName, middleOf, sizeOf, squareOf } from "./map.js";

const WINDS = { E: "east", SE: "south-east", S: "south", SW: "south-west", W: "west", NW: "north-west", N: "north", NE: "north-east" };
const svg = document.getElementById("map");
const list = document.getElementById("field-list");
const button = document.getElementById("as-list");

const all = (selector) => [...svg.querySelectorAll(selector)];
const titleOf = (shape) => shape.querySelector("title").textContent;
const nameOf = (shape) => document.querySelector(`[data-card="${shape.dataset.token}"] .card-name b`)?.textContent ?? titleOf(shape).split(":")[0];

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const offsets = (from, to) => middleOf(to).map((value, axis) => value - middleOf(from)[axis]);
// Between their nearest squares, with a diagonal counted as one, as the ruler counts.
const squaresApart = (from, to) => Math.max(0, ...offsets(from, to).map((by) => Math.abs(by) - (sizeOf(from) + sizeOf(to)) / 2 + 1));

function bearing(from, to) {
  const [apart, [east, south]] = [squaresApart(from, to), offsets(from, to)];
  const wind = Object.values(WINDS).at(Math.round(Math.atan2(south, east) / (Math.PI / 4)));
  return apart > 1 ? `${apart} squares ${wind}` : apart ? `Adjacent, to the ${wind}` : "On the same square";
}

function row(shape, origin) {
  const { at, token, facing } = shape.dataset;
  const [x, y] = squareOf(at);
  const state = titleOf(shape).slice(nameOf(shape).length).replace(/^: /, "");
  const faces = facing && !svg.matches(".no-facing") && !shape.matches(".gone") ? `, facing ${WINDS[facing]}` : "";
  const arrows = all(`[data-from="${token}"]`).map((arrow) => element("small", titleOf(arrow).replace(`${nameOf(shape)}: `, "")));
  const made = element("li",
    element("div", element("b", nameOf(shape)), " ", element("small", state), " ", ...arrows),
    element("div", origin && origin !== shape ? bearing(origin, shape) : "", " ", element("small", `At ${columnName(x)}${y + 1}${faces}`)));
  // A tap picks them as a target, as it does on their card.
  if (token) made.dataset.pieceCard = token;
  made.classList.toggle("awaited", shape.matches(".awaited"));
  return made;
}

function draw() {
  if (list.hidden) return;
  const origin = ["[data-own].awaited", "[data-own]:not(.gone)", ".token.awaited"].map((selector) => svg.querySelector(selector)).find(Boolean);
  const groups = {
    Foes: all("[data-token].foes:not(.gone)"),
    "The party": all("[data-token]:not(.foes, .gone)"),
    "Out of the fight": all("[data-token].gone"),
    "On the ground": all("[data-feature]"),
  };
  const fresh = element("div", element("p", origin ? `Distances are from ${nameOf(origin)}, nearest first.` : ""));
  for (const [title, shapes] of Object.entries(groups)) {
    if (origin) shapes.sort((one, other) => squaresApart(origin, one) - squaresApart(origin, other));
    if (shapes.length) fresh.append(element("h2", title), element("ul", ...shapes.map((shape) => row(shape, origin))));
  }
  // A screen reader keeps its place through a push that changes nothing here.
  if (!fresh.isEqualNode(list.firstChild)) list.replaceChildren(fresh);
}

export function toggle() {
  const isOn = list.hidden;
  withStorage((kept) => kept.setItem("field", isOn ? "list" : "map"));
  list.hidden = !isOn;
  // From the menu, which would otherwise lie over the list.
  const menu = button.closest("details");
  if (menu.open) menu.firstElementChild.focus();
  menu.open = false;
  button.textContent = isOn ? "Play on the map" : "Play as a list";
  draw();
}

document.addEventListener("pushed", draw);
