// Commands that no form stands behind, such as a stroke on a map. They are sent in the order that they were made.
import { commandKeys, newKey } from "./commands.js";

let queue = Promise.resolve();

/** Resolves to whether the server took it. */
export function send(url, values, key = newKey()) {
  queue = queue.then(async () => {
    const source = document.body.appendChild(document.createElement("span"));
    let isTaken = false;
    commandKeys.set(source, key);
    source.addEventListener("command:accepted", () => (isTaken = true));
    await htmx.ajax("POST", url, { source, target: source, swap: "none", values }).catch(() => {});
    source.remove();
    return isTaken;
  });
  return queue;
}
