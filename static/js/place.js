// Exploring a place.
import { MapView } from "./map.js";
import { send } from "./send.js";

const { walk } = document.querySelector("[data-walk]").dataset;
new MapView(document.getElementById("map"), {
  onTap: ({ x, y }) => send(walk, { x, y, piece: document.querySelector(".token.party").dataset.token }),
});
