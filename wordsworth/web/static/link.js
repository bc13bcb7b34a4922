// A link to pass to another device: its QR code, its text, and a button that copies it.

import { askRoom } from "./api.js";
import { copyOf, find, findAs, onPress, setText } from "./dom.js";
import { textOf } from "./page.js";

/** @import { Link } from "./types.js" */

/**
 * @param {HTMLElement} parent
 * @param {string} label
 * @param {string} room
 * @param {string} path The route that gives the link.
 */
export function showLink(parent, label, room, path) {
  parent.replaceChildren(copyOf("link"));
  const [loaded, failed, copy] = [".loaded", ".failed", ".copy"].map((part) => find(parent, part));
  const box = findAs(HTMLInputElement, parent, "input");
  setText(find(parent, "label span"), label);

  async function load() {
    try {
      /** @type {Link} */
      const { link, qrCode, reachesOthers } = await askRoom(room, path);
      box.value = link;
      drawQrCode(findAs(SVGSVGElement, parent, ".qr-code"), qrCode);
      find(parent, ".warning").hidden = reachesOthers;
    } catch (error) {
      setText(find(failed, "p"), `The link could not be loaded. ${textOf(error)}`);
    }
    loaded.hidden = !box.value;
    failed.hidden = Boolean(box.value);
  }

  onPress(find(failed, "button"), load);
  onPress(copy, () => {
    box.select();
    // navigator.clipboard needs HTTPS, which a home network lacks.
    setText(copy, document.execCommand("copy") ? "Copied" : "Copy it from the box");
  });
  load();
}

/**
 * @param {SVGSVGElement} picture
 * @param {string[]} rows A 1 for each dark square.
 */
function drawQrCode(picture, rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  picture.setAttribute("viewBox", `0 0 ${rows.length} ${rows.length}`);
  findAs(SVGPathElement, picture, "path").setAttribute("d", squares.join(""));
}

/**
 * The link that holds our seat. It is fetched only when asked for, as it is not for others' eyes.
 * @param {HTMLElement} parent
 * @param {string} room
 */
export function offerOwnLink(parent, room) {
  parent.replaceChildren(copyOf("own-link"));
  const details = find(parent, "details");
  const show = () => showLink(find(details, ".link"), "Your own link", room, "/own-link");
  details.addEventListener("toggle", show, { once: true });
}
