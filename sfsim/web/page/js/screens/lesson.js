// Telling that master does not know a board yet, and having it learn.

import { get, post } from "../api.js";
import { button, fill, html } from "../dom.js";
import { complain } from "../notices.js";
import { percent } from "../words.js";

const POLL_MS = 2000;

/** An element that keeps itself up to date for as long as it is on the page. */
export function lessonNote(board, players) {
  const element = html(".lesson");
  const path = `boards/${board}/lesson?players=${players}`;
  const show = ({ known, share, failure }) => {
    if (known) return fill(element);
    if (share !== null) {
      setTimeout(() => element.isConnected && get(path).then(show, complain), POLL_MS);
      return fill(
        element,
        html(
          "label.note",
          {},
          `Master is learning: ${percent(share)}. You can play meanwhile.`,
          html("progress", { value: share }),
        ),
      );
    }
    const news =
      failure ??
      "Master has not learnt these rules on this board, so its play and all advice are rougher.";
    fill(
      element,
      html("p.note", {}, news),
      button("Teach it (some minutes)", () => post(path).then(show, complain)),
    );
  };
  get(path).then(show, complain);
  return element;
}
