// The GM's fog brush at the live table.
import { follow } from "./dragging.js";
import { blockOutline } from "./map.js";
import { notice } from "./notices.js";
import { send } from "./commands.js";

const button = document.getElementById("fog");
const tools = document.querySelector(".fog-tools");

function hold(isHeld) {
  button.ariaPressed = String(isHeld);
  tools.hidden = !isHeld;
  if (isHeld) notice("Tap or drag on the map. Undo takes a stroke back.", "plain");
}

button?.addEventListener("click", () => hold(tools.hidden));
if (button) document.addEventListener("keydown", ({ key }) => key === "Escape" && hold(false));

/** Takes the pointer, if the brush is in hand. */
export function paintFog(map, down) {
  if (!button || tools.hidden) return false;
  const sketch = (...shapes) => document.getElementById("sketch").replaceChildren(...shapes);
  const stroke = (start, end = start) => {
    const [from, to] = [map.within(start), map.within(end)];
    sketch();
    send(button.dataset.url, { fog: tools.querySelector(":checked").value, x: from.x, y: from.y, to_x: to.x, to_y: to.y });
  };
  return follow(map, down, { onTap: stroke, onDrop: stroke, onCancel: sketch, onMove: (from, to) => sketch(blockOutline(map.within(from), map.within(to))) });
}
