// Cards that wait. One that is new unfolds the tray, and the bar calls for as long as it is the viewer's to answer.
import { isPhone, openTab } from "./dock.js";

const tray = document.getElementById("waiting");
const button = document.getElementById("waiting-tab");
const title = document.title;
const isOwn = (card) => card.querySelector("[data-prompt]") || !(card.querySelector(".stand-in") || card.matches(".offered"));
let known = [];

function unfold(isOpen) {
  tray.hidden = !isOpen;
  button.ariaExpanded = String(isOpen);
}

function refresh() {
  const cards = [...tray.querySelectorAll(".asked")];
  const own = cards.filter(isOwn);
  const nameOf = (card) => `${card.id} ${card.querySelector("[data-prompt]")?.id}`;
  const fresh = cards.filter((card) => !known.includes(nameOf(card)));
  const called = fresh.find(isOwn);
  known = cards.map(nameOf);
  button.hidden = !cards.length;
  button.classList.toggle("calling", own.length > 0);
  button.lastElementChild.textContent = cards.length || "";
  // Other people's rolls don't interrupt a GM who is preparing something.
  if (!cards.length) unfold(false);
  else if (called || fresh.some((card) => card.matches(".offered")) || (fresh.length && document.querySelector("[data-stage]"))) unfold(true);
  if (called) document.getElementById("dock-announcer").textContent = `Waiting for you: ${called.querySelector("h2, p")?.textContent ?? ""}`;
  // A fight's table has its own title for this.
  if (!document.getElementById("prompt")) document.title = own.length ? `Your move · ${title}` : title;
}

button.addEventListener("click", () => {
  unfold(tray.hidden);
  if (!tray.hidden) tray.querySelector("input, summary, button")?.focus();
});
// A phone has no room for both. The button goes on calling.
document.addEventListener("dock:chosen", () => isPhone.matches && openTab() && unfold(false));
document.addEventListener("pushed", refresh);
refresh();
