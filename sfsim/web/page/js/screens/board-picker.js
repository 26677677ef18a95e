// Choosing a board and its house rules, for a new game or a position.

import { post, upload } from "../api.js";
import { field, html, select } from "../dom.js";
import { fileButton } from "../files.js";

/** `setup` has the `board` on offer, and the `variants` and `rules` to lay over it. */
export function playedBoard(setup) {
  return post(`boards/${setup.board}/rules`, { variants: setup.variants, rules: setup.rules });
}

export function boardField(choices, setup, onchange) {
  const options = choices.boards.map(({ key, title }) => [key, title]);
  return field(
    "Board",
    select("Board", options, setup.board, (board) => onchange({ board })),
  );
}

export function houseRules(choices, setup, onchange, ...more) {
  const variant = ({ name, description }) => {
    const toggle = ({ target }) =>
      onchange({
        variants: target.checked
          ? [...setup.variants, name]
          : setup.variants.filter((each) => each !== name),
      });
    const box = html("input", {
      type: "checkbox",
      checked: setup.variants.includes(name),
      "data-key": name,
      onchange: toggle,
    });
    return html(
      "label.check",
      {},
      box,
      html("span", {}, html("b", {}, name.replaceAll("_", " ")), " ", description),
    );
  };
  const onfiles = async (files) => {
    const board = await upload(`boards/${setup.board}/upload`, files);
    if (!choices.boards.some(({ key }) => key === board.key)) choices.boards.push(board);
    onchange({ board: board.key });
  };
  const rules = {
    rows: 2,
    placeholder: "cars=18",
    "aria-label": "Rules to change",
    "data-key": "rules",
    spellcheck: "false",
  };
  return html(
    "details.house-rules",
    { open: Boolean(setup.isOpen), ontoggle: ({ target }) => (setup.isOpen = target.open) },
    html("summary", {}, "House rules and your own maps"),
    html(".variants", {}, choices.variants.map(variant)),
    field(
      "Rules to change, one a line",
      html(
        "textarea",
        { ...rules, onchange: ({ target }) => onchange({ rules: target.value }) },
        setup.rules,
      ),
    ),
    more,
    fileButton("Open a map or a variant…", ".toml,.csv", onfiles, true),
    html("p.note", {}, "Choose all the files of an edition’s folder, or one variant’s file."),
  );
}
