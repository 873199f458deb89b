// What floats over a place's map: the card that a tap brings up, and the drawers of the party and the log.
const card = document.getElementById("place-card");
const body = document.getElementById("place-card-body");
const selected = document.getElementById("selected");
const toggles = [...document.querySelectorAll(".place-dock [aria-controls]")];
const isPhone = matchMedia("(max-width: 60rem)");

export function closeCard() {
  card.hidden = true;
  body.replaceChildren();
}

export function openDrawer(id) {
  for (const toggle of toggles) {
    const drawer = document.getElementById(toggle.getAttribute("aria-controls"));
    toggle.ariaExpanded = String(drawer.classList.toggle("open", drawer.id === id));
  }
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
  if (!card.hidden && isPhone.matches) openDrawer();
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

document.addEventListener("click", ({ target }) => {
  const toggle = toggles.find((one) => one.contains(target));
  if (toggle) openDrawer(toggle.ariaExpanded === "true" ? undefined : toggle.getAttribute("aria-controls"));
  else if (target.closest(".place-card [data-shut]")) closeCard();
  else if (target.closest(".place-drawer [data-shut]")) openDrawer();
});
