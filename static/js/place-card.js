// The card that a tap on a place's map brings up.
import { isPhone, show } from "./dock.js";

const card = document.getElementById("place-card");
const body = document.getElementById("place-card-body");
const selected = document.getElementById("selected");

export function closeCard() {
  card.hidden = true;
  body.replaceChildren();
}

/** The server answers with a card, or with nothing if it has simply acted. */
export async function ask(method, url, values) {
  const source = document.body.appendChild(document.createElement("span"));
  await htmx.ajax(method, url, { source, target: body, swap: "innerHTML", values: { ...values, piece: selected.value } }).catch(() => {});
  source.remove();
}

export function showCardAt({ x, y }) {
  const url = document.querySelector("[data-stage]").dataset.card;
  return url && ask("GET", url, { x, y });
}

new MutationObserver(() => {
  card.hidden = !body.childElementCount;
  if (!card.hidden && isPhone.matches) show("");
}).observe(body, { childList: true });

card.addEventListener("command:done", ({ target }) => {
  const point = body.querySelector("[data-x]")?.dataset;
  if (point && target.closest("[data-stay]")) showCardAt(point);
  else closeCard();
});

// A dialog that a card opened, such as for splitting a chest's coin, has changed what the card shows.
document.addEventListener("command:done", ({ target }) => {
  if (!card.contains(target) && body.querySelector(".card-part[data-stay]")) showCardAt(body.querySelector("[data-x]").dataset);
});

card.addEventListener("click", ({ target }) => target.closest("[data-shut]") && closeCard());
