// The first screen: a new game, and the games that are kept.

import { get, post, upload } from "../api.js";
import { button, fill, html } from "../dom.js";
import { fileButton } from "../files.js";
import { complain, dialog } from "../notices.js";
import { seatDisc } from "../pieces.js";
import { icon } from "../symbols.js";
import { capital } from "../words.js";
import { newGame } from "./new-game.js";
import { saveGame } from "./saving.js";

const FEW_GAMES = 12;

export async function homeScreen(page) {
  const [choices, shelf] = await Promise.all([get("choices"), get("games")]);
  const list = html("section.panel.shelf");
  showShelf(list, shelf);
  page.tools(
    html("a.button", { href: "#/position" }, "Enter a position"),
    fileButton("Open a game…", ".json", openGame),
  );
  page.show(
    "Play, review, ask",
    html(".home", {}, choices.run && runPicker(choices.run), newGame(choices), list),
  );
}

function runPicker({ name, games }) {
  const number = html("input", {
    type: "number",
    min: 0,
    max: games - 1,
    value: 0,
    required: true,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    post(`run/${Number(number.value)}`).then(
      ({ id }) => (location.hash = `#/review/${id}`),
      complain,
    );
  };
  return html(
    "form.panel",
    { onsubmit },
    html("h2", {}, `Games of “${name}”`),
    html(
      ".buttons",
      {},
      html("label", {}, `Game, from 0 to ${(games - 1).toLocaleString()}: `, number),
      html("button.primary", {}, "Review it"),
    ),
  );
}

async function openGame(files) {
  const { id, over } = await upload("games/upload", files);
  location.hash = `#/${over ? "review" : "game"}/${id}`;
}

function showShelf(list, { games, folder }) {
  const entries = games.map((game) => entry(game, (shelf) => showShelf(list, shelf)));
  const older = entries.slice(FEW_GAMES);
  fill(
    list,
    html("h2", {}, "Your games"),
    games.length
      ? html("ul", {}, entries.slice(0, FEW_GAMES))
      : html("p", {}, "None yet. Every game is kept, move by move, until you delete it."),
    older.length > 0 &&
      html("details", {}, html("summary", {}, `${older.length} older`), html("ul", {}, older)),
    html("p.note", {}, "They are files in ", html("code.path", {}, folder)),
  );
}

function entry({ id, title, saved, unread, names, humans, turn, scores, winners }, onchange) {
  const when = new Date(1000 * saved).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const player = (name, at) =>
    html(
      "span.player",
      {},
      seatDisc(at + 1),
      humans.includes(at + 1) ? "Person" : capital(name),
      scores.length > 0 && html("b", {}, scores[at]),
      winners.includes(at + 1) && icon("crown"),
    );
  const link = (screen, label, is) => html("a.button", { href: `#/${screen}/${id}`, is }, label);
  const remove = () => {
    const sure = () =>
      post(`games/${id}/delete`)
        .then(onchange, complain)
        .finally(() => box.close());
    const box = dialog(
      "Delete this game?",
      html("p", {}, `${title}, ${when}. This cannot be undone.`),
      html(
        ".buttons",
        {},
        button("Keep it", () => box.close()),
        button("Delete it", sure, { is: { danger: true } }),
      ),
    );
  };
  const state = unread
    ? "Damaged, or not saved by this page"
    : scores.length
      ? "Finished"
      : turn
        ? `Turn ${turn}`
        : "Setting up";
  return html(
    "li",
    { "data-game": id },
    html(".about", {}, html("b", {}, title), html("span.note", {}, `${state} · ${when}`)),
    html(".players", {}, !unread && names.map(player)),
    html(
      ".buttons",
      {},
      unread
        ? link("game", "Try to open")
        : scores.length
          ? link("review", "Review")
          : link("game", "Continue", { primary: true }),
      !unread && button("Save", () => saveGame(id).catch(complain)),
      button("Delete", remove),
    ),
  );
}
