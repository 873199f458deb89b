// The GM's tap on a door at the live table, which brings up its card.
import { follow } from "./dragging.js";

/** Takes the pointer, if it went down on a door. */
export function tapDoor(map, down) {
  const source = document.querySelector("[data-door]");
  if (!source || !down.target.matches(".door-reach")) return false;
  const onTap = ({ x, y }) => htmx.ajax("GET", `${source.dataset.door}?x=${x}&y=${y}`, { source, target: "#dialog-body" });
  const ignore = () => {};
  return follow(map, down, { onTap, onMove: ignore, onDrop: ignore, onCancel: ignore });
}
