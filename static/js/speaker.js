// Whom this member speaks as in chat. It is kept on the device until they choose again.
import * as store from "./draft-store.js";

const button = document.getElementById("speaker");
const dialogBody = document.getElementById("dialog-body");
const storeKey = `speaker ${button?.dataset.list}`;
let chosen = (button && store.read(storeKey)?.name) ?? "";

export const speaker = () => chosen;

function show() {
  button.querySelector("span").textContent = chosen;
  button.ariaLabel = button.title = `Speaking as ${chosen || "yourself"}`;
  button.classList.toggle("chosen", chosen !== "");
}

function choose(name) {
  chosen = name.trim();
  store.write(storeKey, { name: chosen });
  show();
  dialogBody.parentElement.close();
  document.getElementById("chat").focus();
}

async function offer() {
  await htmx.ajax("GET", button.dataset.list, { source: dialogBody, target: dialogBody });
  for (const choice of dialogBody.querySelectorAll("[data-speaker]")) {
    choice.ariaPressed = choice.dataset.speaker === chosen;
    choice.onclick = () => choose(choice.dataset.speaker);
  }
  dialogBody.querySelector("#other-speaker")?.addEventListener("submit", (event) => {
    event.preventDefault();
    choose(event.target.elements.name.value);
  });
}

if (button) {
  button.addEventListener("click", offer);
  show();
}
