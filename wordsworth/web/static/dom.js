// Making and finding elements. Text only ever goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
  return findAs(HTMLElement, parent, selector);
}

/**
 * @template {Element} Kind
 * @param {new () => Kind} kind
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function findAs(kind, parent, selector) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} template The id of one in index.html. */
export function copyOf(template) {
  return findAs(HTMLTemplateElement, document, `#${template}`).content.cloneNode(true);
}

/**
 * @param {string} text
 * @param {() => unknown} action
 */
export function button(text, action) {
  const made = element("button", {}, text);
  onPress(made, action);
  return made;
}

/**
 * @param {HTMLElement} parent
 * @param {string} name
 */
export function select(parent, name) {
  return findAs(HTMLSelectElement, parent, `[name=${name}]`);
}

/**
 * @template {string | number} Value
 * @param {HTMLSelectElement} field
 * @param {Value[]} values
 * @param {Value} chosen
 * @param {(value: Value) => string} label
 */
export function fill(field, values, chosen, label = String) {
  field.replaceChildren(...values.map((value) => new Option(label(value), String(value))));
  field.value = String(chosen);
}

/**
 * Changes nothing that is right already, since a screen reader would say it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {HTMLElement} button
 * @param {boolean} isAvailable
 */
export function setAvailable(button, isAvailable) {
  button.setAttribute("aria-disabled", String(!isAvailable));
}

/**
 * The action runs even if the button is shown as unavailable, so that it can say why.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 */
export function onPress(button, action) {
  button.addEventListener("click", () => action());
}
