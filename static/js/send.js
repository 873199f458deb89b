// Commands that no form stands behind, such as a stroke on a map. They are sent in the order that they were made.
let queue = Promise.resolve();

export function send(url, values) {
  queue = queue.then(async () => {
    const source = document.body.appendChild(document.createElement("span"));
    await htmx.ajax("POST", url, { source, target: source, swap: "none", values }).catch(() => {});
    source.remove();
  });
  return queue;
}
