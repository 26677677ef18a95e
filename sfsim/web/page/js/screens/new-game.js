// The form for a new game, beside a picture of its board.

import { getBoard, post } from "../api.js";
import { BoardView } from "../board/board.js";
import { field, fill, html, primary, segments, select } from "../dom.js";
import { recall, remember } from "../files.js";
import { complain } from "../notices.js";
import { seatDisc } from "../pieces.js";
import { capital, range } from "../words.js";
import { boardField, houseRules, playedBoard } from "./board-picker.js";
import { lessonNote } from "./lesson.js";
import { PACES } from "./play.js";

const FIRST_SEATS = ["human", "master"];

/** The command line's options come first, then the last game's, and then the default. */
function firstSetup({ boards, bots, given }) {
  const last = recall("setup") ?? {};
  const names = ["human", ...bots.map(({ name }) => name)];
  const named = given.bots.includes("human") ? given.bots : ["human", ...given.bots];
  const seats = given.bots.length
    ? named
    : last.seats?.every((name) => names.includes(name))
      ? last.seats
      : FIRST_SEATS;
  const board = given.board ?? (boards.find(({ key }) => key === last.board) ?? boards[0]).key;
  return {
    board,
    seats: resized(seats, given.players ?? seats.length),
    variants: [],
    rules: "",
    seed: given.seed ?? "",
  };
}

function resized(seats, count) {
  return range(count).map(
    (at) => seats[at] ?? seats.findLast((name) => name !== "human") ?? FIRST_SEATS[1],
  );
}

export function emptyTable({ places }) {
  return {
    seats: [],
    stacks: places.flatMap(({ souvenir_site }, place) => (souvenir_site ? [{ place }] : [])),
  };
}

export function newGame(choices) {
  const setup = firstSetup(choices);
  const [form, preview, problem, lesson] = [
    html(".fields"),
    html(".preview", { inert: true }),
    html("p.problem", { role: "alert" }),
    html("div"),
  ];
  const go = primary("Start the game", () => start().catch(complain), {
    is: { primary: true, large: true },
  });
  let played = choices.boards.find(({ key }) => key === setup.board);
  let latest = 0;

  async function start() {
    const { key } = await playedBoard(setup);
    const { id } = await post("games", { board: key, seats: setup.seats, seed: setup.seed });
    remember("setup", setup);
    location.hash = `#/game/${id}`;
  }

  async function changeBoard(change) {
    Object.assign(setup, change);
    const turn = ++latest;
    try {
      const found = await playedBoard(setup);
      if (turn !== latest) return;
      played = found;
      const [players] = played.players.toSorted(
        (a, b) => Math.abs(a - setup.seats.length) - Math.abs(b - setup.seats.length),
      );
      setup.seats = resized(setup.seats, players);
      draw();
      const board = await getBoard(played.key, players);
      if (turn !== latest) return;
      const picture = new BoardView(board, () => {});
      picture.show(emptyTable(board));
      fill(preview, picture.picture);
      preview.style.setProperty("--shape", board.drawing.frame.join(" / "));
      fill(problem);
      fill(lesson, lessonNote(played.key, players));
    } catch (error) {
      if (turn !== latest) return;
      fill(problem, error.message);
      problem.scrollIntoView({ block: "nearest" });
    }
  }

  function seat(name, at) {
    const options = [
      ["human", "A person"],
      ...choices.bots.map((bot) => [bot.name, capital(bot.name)]),
    ];
    const onpick = (picked) => {
      setup.seats[at] = picked;
      draw();
    };
    const about =
      choices.bots.find((bot) => bot.name === name)?.description ??
      "You, or a friend at this screen.";
    return html(
      ".seat-choice",
      {},
      seatDisc(at + 1),
      select(`Seat ${at + 1}`, options, name, onpick),
      html("span.note", {}, about),
    );
  }

  function draw() {
    const counts = played.players.map((count) => [count, count]);
    const paces = Object.keys(PACES).map((pace) => [pace, capital(pace)]);
    const onpace = (pace) => {
      remember("pace", pace);
      draw();
    };
    const seed = html("input", {
      value: setup.seed,
      inputmode: "numeric",
      placeholder: "A secret one",
      "aria-label": "Seed",
      "data-key": "seed",
      oninput: ({ target }) => (setup.seed = target.value),
    });
    fill(
      form,
      boardField(choices, setup, changeBoard),
      html(
        ".side-by-side",
        {},
        field(
          "Players",
          segments("Players", counts, setup.seats.length, (count) =>
            changeBoard({ seats: resized(setup.seats, count) }),
          ),
        ),
        field("Bots’ pace", segments("Pace", paces, recall("pace") ?? "steady", onpace)),
      ),
      field("Seats, in order of play", setup.seats.map(seat)),
      houseRules(choices, setup, changeBoard, field("Seed, to play the same deal again", seed)),
    );
  }

  draw();
  changeBoard({});
  return html(
    "section.new-game",
    {},
    html(".panel", {}, html("h2", {}, "New game"), form, problem, go, lesson),
    preview,
  );
}
