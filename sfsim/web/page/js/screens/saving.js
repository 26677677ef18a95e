// Saving a game as a file.

import { post } from "../api.js";
import { button, html } from "../dom.js";
import { download } from "../files.js";
import { complain, dialog } from "../notices.js";

export async function saveGame(id) {
  const file = await post(`games/${id}/file`);
  if (file.text) return download(file);
  const anyway = () =>
    post(`games/${id}/file`, { deal: "reveal" })
      .then(download)
      .then(() => box.close())
      .catch(complain);
  const box = dialog(
    "Save this game",
    html("p", {}, "It is saved after every move, in"),
    html("p", {}, html("code.path", {}, file.path)),
    html(
      "p",
      {},
      "The file holds the whole deal, rivals’ cards and tickets too. Reading it spoils the game; opening it in sfsim does not.",
    ),
    html(".buttons", {}, button("Download a copy", anyway, { is: { primary: true } })),
  );
}
