// Which of a prompt's fields count: those under the options that are picked.
export const parentChoice = (control) => control.closest(".then")?.parentElement.querySelector(":scope > input");
export const isInPlay = (control) => !parentChoice(control) || (parentChoice(control).checked && isInPlay(parentChoice(control)));

// Only those are posted, or a batch of 100 foes would send thousands.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.matches(".prompt-form")) return;
  for (const control of ctx.sourceElement.querySelectorAll(".then [name]")) if (!isInPlay(control)) ctx.request.body.delete(control.name);
  // Dice left empty are for the server to roll.
  for (const part of ctx.sourceElement.querySelectorAll(".part")) {
    const boxes = [...part.querySelectorAll(".typed-dice [name]")];
    if (boxes.every(({ value }) => !value)) for (const { name } of boxes) ctx.request.body.delete(name);
  }
});
