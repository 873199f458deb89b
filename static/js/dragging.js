// Following one pointer across a map, from where it went down to where it comes up.
import { middleOf, sizeOf, spotAt } from "./map.js";

// In pixels, because a square of a large map is smaller than the wobble of a tap.
const SLOP = 6;

export function follow(map, down, { onMove, onDrop, onTap, onCancel }) {
  const start = map.pointAt(down);
  const listening = new AbortController();
  const listen = (type, act) => map.svg.addEventListener(type, (event) => event.pointerId === down.pointerId && act(map.pointAt(event), event), listening);
  const cancel = () => {
    listening.abort();
    onCancel();
  };
  let hasMoved = false;
  map.svg.setPointerCapture(down.pointerId);
  listen("pointermove", (point, { clientX, clientY }) => {
    hasMoved ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLOP;
    if (hasMoved) onMove(start, point);
  });
  listen("pointercancel", cancel);
  // A second finger is there to move the map, and must leave no stroke behind.
  map.svg.addEventListener("pointerdown", (event) => event.pointerId !== down.pointerId && cancel(), listening);
  listen("pointerup", (point) => {
    listening.abort();
    if (hasMoved) onDrop(start, point);
    else onTap(start);
  });
  return true;
}

/** Drags a token, and puts it back unless `onDrop` gets the server to move it. */
export function dragToken(map, down, { onDrop, onTap }) {
  const token = down.target.closest("[data-token]");
  if (!token) return false;
  const putAt = (x, y) => token.setAttribute("transform", `translate(${x} ${y}) scale(${sizeOf(token)})`);
  const settle = () => {
    token.classList.remove("dragged");
    putAt(...middleOf(token));
  };
  return follow(map, down, {
    onTap,
    onCancel: settle,
    onMove(_, { x, y }) {
      token.classList.add("dragged");
      putAt(x, y);
    },
    async onDrop(_, point) {
      await onDrop(token.dataset.token, ...spotAt(token, point));
      setTimeout(settle, 150);
    },
  });
}
