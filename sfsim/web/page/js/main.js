// Showing the screen that the address names.

import { phoneWindow } from "./api.js";
import { button, fill, html } from "./dom.js";
import { clearToast } from "./notices.js";
import { homeScreen } from "./screens/home.js";
import { playScreen } from "./screens/play.js";
import { positionScreen } from "./screens/position.js";
import { reviewScreen } from "./screens/review.js";

const SCREENS = { game: playScreen, review: reviewScreen, position: positionScreen };
const SETTLING_MS = 400;
let wasPhone;
let visit = new AbortController();

/** What a screen may do to the page. All of it stops once the user has left that screen. */
function openPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const put = (id, ...content) => signal.aborted || fill(document.getElementById(id), content);
  return {
    signal,
    show(title, content) {
      if (signal.aborted) return;
      document.title = `${title} · sfsim`;
      put("title", title);
      put("screen", content);
    },
    tools: (...tools) => put("tools", tools),
    /** `handle` gets each key that is not meant for a field or a dialog, and says if it used it. */
    keys(handle) {
      const onkey = (event) => {
        const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
        const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
        if (isTyping || isTaken || document.querySelector("dialog[open]")) return;
        if (handle(event.key.length === 1 ? event.key.toLowerCase() : event.key))
          event.preventDefault();
      };
      document.addEventListener("keydown", onkey, { signal });
    },
  };
}

async function route() {
  const [, name, ...parts] = location.hash.split("/");
  const page = openPage();
  wasPhone = phoneWindow.matches;
  clearToast();
  for (const open of document.querySelectorAll("dialog")) open.close();
  page.tools();
  page.show("Loading", html(".loading"));
  try {
    await (Object.hasOwn(SCREENS, name) ? SCREENS[name] : homeScreen)(page, ...parts);
  } catch (error) {
    const ways = [button("Try again", route), html("a.button", { href: "#/" }, "All games")];
    page.show(
      "Cannot open this",
      html(
        ".panel.failure",
        {},
        html("p", { role: "alert" }, error.message),
        html(".buttons", {}, ways),
      ),
    );
    if (error.status === undefined) throw error;
  }
}

addEventListener("hashchange", route);
phoneWindow.addEventListener("change", () => {
  // A board is drawn for the window's shape, so draw it again once that has settled on another.
  const isBoardOutdated = () =>
    document.querySelector(".table") && phoneWindow.matches !== wasPhone;
  setTimeout(() => isBoardOutdated() && route(), SETTLING_MS);
});
route();
