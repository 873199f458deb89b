// Draws the grid over a map's picture as its figures are typed.
function draw() {
  const form = document.getElementById("grid-fitting");
  if (!form) return;
  const [columns, rows, left, top] = ["columns", "rows", "left", "top"].map((name) => Number(form.elements[name].value));
  const lines = (count, offset, line) =>
    count >= 1 && count <= 100 ? Array.from({ length: Math.ceil(count) + 2 }, (_, at) => line((at + offset) / count)).join("") : "";
  form.querySelector("path").setAttribute("d", lines(columns, left, (x) => `M${x} 0V1`) + lines(rows, top, (y) => `M0 ${y}H1`));
}

document.addEventListener("input", draw);
new MutationObserver(draw).observe(document.getElementById("dialog-body"), { childList: true });
