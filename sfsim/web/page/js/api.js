// Talking to the server.

import { recall, remember } from "./files.js";
import { whileWaiting } from "./notices.js";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** The game has moved on in another tab. */
  get isStale() {
    return this.status === 409;
  }
}

const GONE = "sfsim does not answer. Start `sfsim play` again: every move so far is saved.";

const LARGEST_MEGABYTES = 8;

// The newest server's token is kept for all tabs, so that those of an earlier server go on working.
const addressToken = new URLSearchParams(location.search).get("token");
if (addressToken) remember("token", addressToken);

async function request(path, options = {}) {
  const token = recall("token") ?? addressToken;
  const headers = { ...options.headers, Authorization: `Bearer ${token}` };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch(() => {
    throw new Refusal(GONE, 0);
  });
  const body = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Refusal(body.error, response.status);
  return body;
}

export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return whileWaiting(request(given.length ? `${path}?${new URLSearchParams(given)}` : path));
}

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return whileWaiting(request(path, { method: "POST", headers, body: JSON.stringify(body) }));
}

export async function upload(path, files, fields = {}) {
  const bytes = [...files].reduce((sum, file) => sum + file.size, 0);
  if (bytes >= LARGEST_MEGABYTES * 2 ** 20)
    throw new Refusal(`That is over ${LARGEST_MEGABYTES} MB. Check that it is the right file.`, 413);
  const body = new FormData();
  for (const file of files) body.append("files", file);
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return whileWaiting(request(path, { method: "POST", body }));
}

export const phoneWindow = matchMedia("(max-width: 599px)");
const boards = new Map();

/** A board's places, lanes, tickets and rules, with a drawing that suits the window. */
export async function getBoard(key, players) {
  const isRoomy = innerWidth > 1300 && innerHeight > 800;
  const shape = phoneWindow.matches ? "narrow" : isRoomy ? "wide" : "laptop";
  const name = `${key} ${players} ${shape}`;
  if (!boards.has(name)) boards.set(name, await get(`boards/${key}`, { players, shape }));
  return boards.get(name);
}
