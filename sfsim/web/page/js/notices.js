// Messages that lie over a screen: toasts, dialogs, and word that the server is busy.

import { button, fill, html } from "./dom.js";

const TOAST_MS = 5000;
const SLOW_MS = 2500;
let toastTimer;
let slowRequests = 0;

export function toast(text, kind = "news") {
  const holder = document.getElementById("toast");
  clearTimeout(toastTimer);
  const dismiss = button("×", clearToast, { "aria-label": "Dismiss" });
  fill(holder, html(`.${kind}`, {}, html("span", {}, text), dismiss));
  if (kind !== "error") toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  fill(document.getElementById("toast"));
}

export function complain(error) {
  toast(error.message, "error");
  if (error.status === undefined) throw error; // a fault of the page belongs in the console too
}

export function dialog(title, ...content) {
  const close = button("×", () => element.close(), { is: { close: true }, "aria-label": "Close" });
  const element = html(
    "dialog",
    {
      "aria-label": title,
      onclose: () => element.remove(),
      onclick: (event) => event.target === element && element.close(),
    },
    html(".sheet", {}, html("header", {}, html("h2", {}, title), close), content),
  );
  document.body.append(element);
  element.showModal();
  return element;
}

export async function whileWaiting(promise) {
  const note = document.getElementById("waiting");
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowRequests += 1;
    note.hidden = false;
    note.textContent =
      "Getting ready. The rules and each bot are compiled on first use, which takes up to a minute, once.";
  }, SLOW_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (isSlow) note.hidden = --slowRequests === 0;
  }
}
