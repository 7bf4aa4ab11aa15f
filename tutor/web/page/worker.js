// Python runs here, off the page's own thread.
import { Keeper } from "./keeping.js";

const PROGRESS = "/progress.sqlite";
const [OPENED, DOWNLOADS] = ["/Opened", "/Downloads"];
const tell = (kind, value) => postMessage({ kind, value });
const here = (name) => new URL(name, import.meta.url).href;
const keeper = new Keeper(() => tell("unkept"));
const otherTabs = new BroadcastChannel("linkage-tutor");
const seen = new Map();
let files, session, sized, becomeReady;
const size = new Promise((resolve) => { sized = resolve; });
const ready = new Promise((resolve) => { becomeReady = resolve; });
let screen = "";

// Pyodide fetches its own parts, so progress is counted here, for all of them.
let loaded = 0;
const plainFetch = fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  if (!response.ok) throw new Error(`${response.url.split("/").at(-1)} is missing from the site.`);
  const count = new WritableStream({ write: (piece) => tell("loaded", loaded += piece.length) });
  response.clone().body.pipeTo(count).catch(() => {});
  return response;
};

async function unpacked() {
  const packed = (await fetch(here("tutor.bin"))).body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([name, length]) => ({ path: `/${name}`, bytes: bytes.subarray(at, at += length) }));
}

const folders = new Set();
function put({ path, bytes }) {
  const folder = path.slice(0, path.lastIndexOf("/"));
  if (folder && !folders.has(folder)) files.mkdirTree(folder);
  folders.add(folder);
  files.writeFile(path, bytes, { canOwn: true });
}

const textOf = (bytes) => new TextDecoder().decode(bytes);
function restore(file) {
  put({ path: file.path, bytes: file.bytes.slice() });
  seen.set(file.path, textOf(file.bytes));
  offer(file.path);
}

function offer(path) {
  if (path.startsWith(DOWNLOADS) && seen.has(path)) tell("handIn", { name: path.split("/").at(-1), bytes: files.readFile(path) });
}

function share(file) {
  keeper.keep(file);
  otherTabs.postMessage({ file });
}

// A saved table is downloaded at once. A hand-in stays, to be added to, and is downloaded when it is handed in.
function deliver() {
  for (const name of files.readdir(DOWNLOADS).filter((name) => !name.startsWith("."))) {
    const path = `${DOWNLOADS}/${name}`;
    const bytes = files.readFile(path);
    const [before, text] = [seen.get(path), textOf(bytes)];
    if (!name.endsWith(".hand-in.json")) {
      files.unlink(path);
      tell("download", { name, bytes });
    } else if (text !== before) {
      seen.set(path, text);
      share({ path, bytes, at: Date.now() });
      offer(path);
      if (before && JSON.parse(before).handed_in) {
        tell("say", "Your answers have changed since you handed in. Download the hand-in again, and send the new file.");
      } else if (before && JSON.parse(text).handed_in) {
        tell("download", { name, bytes });
        tell("say", `${name} is in your downloads. Send it to your lecturer.`);
      }
    }
  }
}

const page = {
  send(kind, value) {
    if (kind !== "write") {
      flush();
      if (kind === "ready") becomeReady();
      return tell(kind, value);
    }
    if (!screen) queueMicrotask(flush);
    screen += value;
  },
  keep(transaction) {
    keeper.note(transaction);
    otherTabs.postMessage({ transaction });
  },
};

function flush() {
  if (screen) tell("write", screen);
  screen = "";
  deliver();
}

async function start(kind, link) {
  const loading = Promise.all([import("./pyodide.js"), import("./pyodide.asm.js")]).then(([{ loadPyodide }, module]) =>
    loadPyodide({ indexURL: here("./"), createPyodideModule: module.default, env: { COLORTERM: "truecolor", TERM: "xterm-256color" } }));
  const [python, parts, kept] = await Promise.all([loading, unpacked(), keeper.load()]);
  files = python.FS;
  parts.forEach(put);
  for (const folder of [OPENED, DOWNLOADS, "/course"]) files.mkdirTree(folder);
  kept.files.sort((one, other) => (one.at ?? 0) - (other.at ?? 0)).forEach(restore);
  if (kept.copy) put({ path: PROGRESS, bytes: kept.copy });
  const course = files.readdir("/course").find((name) => name !== "." && name !== "..");
  const settings = { link, journal: kept.journal, progress: PROGRESS, downloads: DOWNLOADS, course: course ? `/course/${course}` : "" };
  python.runPython("import gc, sys; gc.set_threshold(200_000, 50, 100); sys.path.insert(0, '/packages')");
  session = python.pyimport("tutor.web.session")[kind](page, JSON.stringify(settings));
  if (session.store.trouble) keeper.giveUp();
  else keeper.fold(files.readFile(PROGRESS));
  await session.run(...await size);
}

function open(name, bytes) {
  const file = { path: `${OPENED}/${name.replaceAll("/", "-")}`, bytes };
  const format = name.endsWith(".json") && /^\{"format": "linkage-tutor ([a-z-]+)"/.exec(textOf(bytes.subarray(0, 60)))?.[1];
  restore(file);
  if (format === "assignment") share(file);
  session.open(file.path);
  offer(`${DOWNLOADS}/${name.replace(/\.json$/, "")}.hand-in.json`);
}

const actions = {
  keys: (data) => session.keys(data),
  resize: (columns, rows) => session.resize?.(columns, rows),
  choose: (name) => session.start(name),
  file: open,
  save: () => tell("download", { name: "progress.sqlite", bytes: files.readFile(PROGRESS) }),
};
const fail = (error) => tell("fail", `${error.message.trim().split("\n").at(-1).replace(/\.$/, "")}.`);

onmessage = ({ data: { kind, values } }) => {
  if (kind === "start") return start(...values).catch(fail);
  if (kind === "resize") sized(values);
  ready.then(() => actions[kind](...values)).catch(fail);
};
otherTabs.onmessage = ({ data }) => ready.then(() => (data.file ? restore(data.file) : session.follow(data.transaction)));
