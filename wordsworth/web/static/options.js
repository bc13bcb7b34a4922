// The size, the list and the way of scoring. They are remembered from one game to the next.

import { ask } from "./api.js";
import { fill, find, select, setText } from "./dom.js";
import { complain } from "./page.js";
import { keepOptions, lastOptions } from "./seats.js";

/** @import { Menu } from "./types.js" */

/**
 * Returns what reads the options as they stand.
 * @param {HTMLElement} screen
 * @param {Menu} menu
 */
export function offerOptions(screen, menu) {
  const [size, words, scoring] = ["size", "words", "scoring"].map((name) => select(screen, name));
  const read = () => ({ size: size.value, words: words.value, scoring: scoring.value });
  const query = () => String(new URLSearchParams(read()));

  /** A list may have no word that fits a small grid. */
  function fitTogether() {
    const { sizes } = menu.lists[words.value];
    if (!sizes.includes(Number(size.value))) size.value = String(sizes[0]);
    for (const option of size.options) option.disabled = !sizes.includes(Number(option.value));
    for (const option of words.options) {
      option.disabled = !menu.lists[option.value].sizes.includes(Number(size.value));
    }
  }

  /** @param {Menu} described */
  function describe({ rules, variant }) {
    setText(find(screen, ".rules"), rules);
    setText(find(screen, ".variant"), variant);
  }

  async function describeChosen() {
    const asked = query();
    const described = await ask(`menu?${asked}`);
    if (asked === query()) describe(described);
  }

  const { usual } = menu;
  fill(size, menu.sizes, usual.size, (side) => `${side} × ${side}`);
  fill(words, Object.keys(menu.lists), usual.words, (name) => `${name}: ${menu.lists[name].about}`);
  fill(scoring, Object.keys(menu.scorings), usual.scoring, (key) => menu.scorings[key]);
  const usualQuery = query();
  const last = lastOptions();
  // A host who has since chosen another list means it to be used.
  if (last.usualWords === usual.words) {
    for (const field of [size, words, scoring]) field.value = last[field.name];
  }
  fitTogether();
  if (query() === usualQuery) describe(menu);
  else describeChosen().catch(complain);

  find(screen, ".options").addEventListener("change", () => {
    fitTogether();
    keepOptions({ ...read(), usualWords: usual.words });
    describeChosen().catch(complain);
  });
  return () => ({ ...read(), size: Number(size.value) });
}
