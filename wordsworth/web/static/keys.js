// The letters to call: a key for each on the screen, and the real keyboard.

import { linkByArrows } from "./arrows.js";
import { element, onPress, setAvailable } from "./dom.js";

const COLUMNS = 9;

export class Keys {
  /**
   * @param {HTMLElement} root
   * @param {[string, string][]} capitals
   * @param {(letter: string) => void} onPick
   */
  constructor(root, capitals, onPick) {
    this.keys = capitals.map(([letter, capital]) => {
      const button = element("button", {}, capital);
      onPress(button, () => onPick(letter));
      return { letter, capital, button };
    });
    const buttons = this.keys.map((key) => key.button);
    root.append(...buttons);
    root.style.setProperty("--columns", String(COLUMNS));
    linkByArrows(buttons, COLUMNS, 0);
  }

  /** @param {{isCalling: boolean, picked?: string}} state */
  show({ isCalling, picked }) {
    for (const { letter, button } of this.keys) {
      setAvailable(button, isCalling);
      button.setAttribute("aria-pressed", String(letter === picked));
    }
  }

  /**
   * The letter that a typed character stands for, if any.
   * @param {string} typed
   */
  letterFor(typed) {
    return this.keys.find(({ letter, capital }) => typed === letter || typed === capital)?.letter;
  }
}
