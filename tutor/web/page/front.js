// What both pages do: start the worker, show its loading, and pass files in and out.
const element = (id) => document.getElementById(id);
const LARGEST_FILE = 64 * 2 ** 20;

function download({ name, bytes }) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function fail(why) {
  why = why.length > 200 ? `${why.slice(0, 200)}…` : why;
  const when = "ready" in document.body.dataset ? "has stopped" : "could not start";
  delete document.body.dataset.ready;
  element("loading").hidden = true;
  element("state").textContent =
    `The tutor ${when}: ${why} Reload the page to try again; your progress is kept. It needs a recent Chrome, Edge, Firefox or Safari.`;
}

// `own` holds the page's handlers, by the kind of message. It returns the function that sends one back.
export function connect(session, own) {
  document.body.dataset.started = "";
  const link = Object.fromEntries(new URLSearchParams(`${location.search}&${location.hash.slice(1)}`));
  element("other").search = new URLSearchParams(link);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const send = (kind, ...values) => worker.postMessage({ kind, values });
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  let warning = "";
  let fading;

  const say = (text) => {
    element("said").textContent = `${warning} ${text}`.trim();
    clearTimeout(fading);
    if (text) fading = setTimeout(say, 15000, "");
  };
  const open = async (file) => {
    say("");
    if (file?.size > LARGEST_FILE) say("That file is over 64 MB, which is the limit in a browser.");
    else if (file) send("file", file.name, new Uint8Array(await file.arrayBuffer()));
    own.focus();
  };
  const handlers = {
    loaded: (bytes) => { element("loading").value = (0.85 * bytes) / document.body.dataset.size; },
    ready: () => {
      document.body.dataset.ready = "";
      own.focus();
      navigator.serviceWorker?.register("offline.js").catch(() => {}); // without it, only offline use is lost
    },
    unkept: () => {
      warning = "This browser is not keeping your progress. Download it before you leave.";
      say("");
    },
    handIn: (file) => {
      Object.assign(element("hand-in"), { hidden: false, title: file.name });
      element("hand-in").onclick = () => { download(file); own.focus(); };
    },
    pick: () => picker.click(),
    copy: (text) => navigator.clipboard?.writeText(text),
    download, say, fail, ...own,
  };

  worker.onmessage = ({ data }) => handlers[data.kind](data.value);
  worker.onerror = () => fail("a part of it did not load.");
  picker.onchange = async () => {
    await open(picker.files[0]);
    picker.value = "";
  };
  element("open").onclick = handlers.pick;
  element("save").onclick = () => { send("save"); own.focus(); };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  addEventListener("hashchange", () => location.reload());
  send("start", session, link);
  return send;
}
