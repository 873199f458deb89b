// The GM moving a thing on a place's map: Move on its card, and then a tap.
import { follow } from "./dragging.js";
import { notice } from "./notices.js";
import { closeCard } from "./place-card.js";
import { map, tools } from "./place.js";
import { send } from "./commands.js";

let moveUrl;

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-move]")) return;
  moveUrl = target.dataset.move;
  closeCard();
  notice("Tap the square to move it to.", "success");
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && (moveUrl = undefined));
// What the card said is out of date once its form has been saved.
document.getElementById("dialog").addEventListener("command:done", closeCard);

function drop(point) {
  send(moveUrl, map.within(point));
  moveUrl = undefined;
}

tools.unshift((down) => moveUrl && follow(map, down, { onTap: drop, onDrop: (_, point) => drop(point), onMove() {}, onCancel() {} }));
