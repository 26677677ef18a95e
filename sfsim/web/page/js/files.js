// Files in and out of the browser, and what it remembers between visits.

import { html } from "./dom.js";
import { complain } from "./notices.js";

/** A button that asks for files, and hands them to `onfiles`. */
export function fileButton(label, accept, onfiles, multiple = false) {
  const onchange = async ({ target }) => {
    if (target.files.length) await onfiles([...target.files]).catch(complain);
    target.value = "";
  };
  return html(
    "label.button",
    {},
    label,
    html("input.unseen", { type: "file", accept, multiple, onchange }),
  );
}

export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`sfsim ${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`sfsim ${name}`, JSON.stringify(value));
  } catch {
    // A browser that stores nothing still plays.
  }
}
