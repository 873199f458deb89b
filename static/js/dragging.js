// Following one pointer across a map, from where it went down to where it comes up.
const SLOP = 0.3;

export function follow(map, down, { onMove, onDrop, onTap }) {
  const start = map.pointAt(down);
  const listening = new AbortController();
  const listen = (type, act) => map.svg.addEventListener(type, (event) => event.pointerId === down.pointerId && act(map.pointAt(event)), listening);
  let hasMoved = false;
  map.svg.setPointerCapture(down.pointerId);
  listen("pointermove", (point) => {
    hasMoved ||= Math.hypot(point.x - start.x, point.y - start.y) > SLOP;
    if (hasMoved) onMove(start, point);
  });
  listen("pointercancel", () => listening.abort());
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
  const putAt = (x, y) => token.setAttribute("transform", `translate(${x} ${y})`);
  return follow(map, down, {
    onTap,
    onMove(_, { x, y }) {
      token.classList.add("dragged");
      putAt(x, y);
    },
    async onDrop(_, { x, y }) {
      await onDrop(token.dataset.token, Math.floor(x), Math.floor(y));
      setTimeout(() => {
        token.classList.remove("dragged");
        putAt(...token.dataset.at.split(",").map((value) => Number(value) + 0.5));
      }, 150);
    },
  });
}
