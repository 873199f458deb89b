// Dragging a trap, a prop, a light or the like to another square.
import { follow } from "./dragging.js";
import { send } from "./commands.js";

export function dragMarker(map, down, featuresUrl, onTap) {
  const marker = down.target.closest("[data-feature]");
  if (!marker) return false;
  const home = marker.getAttribute("transform");
  const putBack = () => marker.setAttribute("transform", home);
  return follow(map, down, {
    onTap,
    onCancel: putBack,
    onMove: (_, { x, y }) => marker.setAttribute("transform", `translate(${x} ${y})`),
    onDrop(_, point) {
      putBack();
      send(`${featuresUrl}${marker.dataset.feature}/move/`, map.within(point));
    },
  });
}
