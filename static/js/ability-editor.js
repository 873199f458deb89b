// Shows only the fields that apply to an ability. The server says which, each time that it reads the ability back.
function showFields() {
  const reading = document.querySelector(".ability-editor [data-labels]");
  if (!reading) return;
  const labels = JSON.parse(reading.dataset.labels);
  for (const cell of document.querySelectorAll("[data-ability-field]")) {
    const label = labels[cell.dataset.abilityField];
    cell.hidden = !label;
    if (label) cell.querySelector("label").textContent = label;
  }
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  showFields();
  // The sentence stays in view at the foot, and would cover a fault that was only just scrolled to.
  if (ctx?.response?.status === 422) document.querySelector(".ability-editor :is(.fault, .invalid-feedback)")?.scrollIntoView({ block: "center" });
});
showFields();
