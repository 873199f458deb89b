// Whatever the GM shows next is read from its top.
const current = () => document.querySelector("#shown > *")?.id;
let shown = current();

document.addEventListener("pushed", () => {
  if (shown !== current()) scrollTo({ top: 0, behavior: "instant" });
  shown = current();
});
