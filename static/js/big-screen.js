// Nobody pans the big screen, so it always shows all the ground that is known.
import { frameOf } from "./map.js";

const SMALLEST = 9;

function fit() {
  const svg = document.getElementById("map");
  if (!svg) return;
  const { x, y, width, height } = frameOf(svg);
  const [across, down] = [width, height].map((side) => Math.max(side + 2, SMALLEST));
  svg.setAttribute("viewBox", `${x + (width - across) / 2} ${y + (height - down) / 2} ${across} ${down}`);
}

document.addEventListener("pushed", fit);
fit();

// Nor can anybody scroll it, so whatever is too long moves on by half its height, and then starts again.
const LONG = ".scene-words, .scene-people, .shown-page, .shown-shop";
const SECONDS_TO_READ = 12;
const secondsShown = new WeakMap();

setInterval(() => {
  for (const box of document.querySelectorAll(LONG)) {
    secondsShown.set(box, (secondsShown.get(box) ?? 0) + 1);
    if (secondsShown.get(box) % SECONDS_TO_READ) continue;
    const isAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
    box.scrollTo({ top: isAtEnd ? 0 : box.scrollTop + box.clientHeight / 2 });
  }
}, 1000);
