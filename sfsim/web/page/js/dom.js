// Making elements. A child that is a string becomes a text node, so users' names are never markup.

const SVG = "http://www.w3.org/2000/svg";

/** `html("button.primary", { onclick }, "Go")`. Attributes named `--like-this` are styles. */
export function html(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, attributes, children);
}

export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS(SVG, tag), classes, attributes, children);
}

function build(element, classes, attributes, children) {
  for (const name of classes) element.classList.add(name);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (value == null || value === false) continue;
    else if (name === "is") element.classList.add(...Object.keys(value).filter((k) => value[k]));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...shown(children));
  return element;
}

function shown(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "");
}

/** Replace an element's children. The focus stays with the control of the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...shown(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function button(label, onclick, attributes) {
  return html("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

export function primary(label, onclick, attributes) {
  return button(label, onclick, { is: { primary: true }, ...attributes });
}

/** `options` are [value, text] pairs. */
export function select(label, options, chosen, onpick) {
  const onchange = (event) => onpick(options[event.target.selectedIndex][0]);
  return html(
    "select",
    { "aria-label": label, "data-key": label, onchange },
    options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );
}

/** A row of buttons, of which one is pressed. `options` are [value, content] pairs. */
export function segments(label, options, chosen, onpick) {
  const one = ([value, content], at) =>
    html(
      "button",
      {
        type: "button",
        "aria-pressed": value === chosen,
        "data-key": `${label} ${at}`,
        onclick: () => onpick(value),
      },
      content,
    );
  return html(".segments", { role: "group", "aria-label": label }, options.map(one));
}

export function field(label, ...controls) {
  return html(".field", {}, html("span.label", {}, label), controls);
}
