// A push names the lines of a region that stay, and brings the new ones. This makes it whole again for htmx to morph in.
const texts = new Map();

function patched(id, steps) {
  const before = texts.get(id) ?? [];
  const text = steps.flatMap((step) => (typeof step === "string" ? step : before.slice(step[0], step[0] + step[1]))).join("\n");
  texts.set(id, text.split("\n"));
  // Outside an <svg>, a map's layer would be parsed as HTML and vanish.
  const tag = id.startsWith("layer-") ? "svg" : "div";
  return `<${tag} id="${id}" hx-swap-oob="innerMorph">${text}</${tag}>`;
}

document.addEventListener("htmx:ws:before:message:incoming", ({ detail: { message } }) => {
  const { regions } = JSON.parse(message.data);
  if (!regions) return;
  const content = Object.entries(regions).map(([id, steps]) => patched(id, steps)).join("");
  message.json = async () => ({ content });
});
