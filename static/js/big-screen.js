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
