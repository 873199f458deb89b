// A picture that is dropped or pasted while a scene's form is open becomes that form's file.
const fileInput = () => document.querySelector("dialog[open] [data-picture-drop] [type=file]");

function take(event, files) {
  const [input, picture] = [fileInput(), [...files].find(({ type }) => type.startsWith("image/"))];
  if (!input || !picture) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  chosen.items.add(picture);
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("dragover", (event) => fileInput() && event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
// A word processor copies a picture of the text along with it.
document.addEventListener("paste", (event) => event.clipboardData.types.includes("text/rtf") || take(event, event.clipboardData.files));
