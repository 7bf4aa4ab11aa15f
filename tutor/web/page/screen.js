// The full-screen app, in xterm.js.
import { connect } from "./front.js";

const [frame, busy] = ["terminal", "busy"].map((id) => document.getElementById(id));
let terminal;
// The worker starts first, since it has the most to load.
const send = connect("ScreenSession", {
  write: (data) => terminal.write(data),
  focus: () => terminal.focus(),
  theme: (name) => { document.body.dataset.theme = name; },
  progress: (share) => Object.assign(busy, { hidden: !share, value: Number(share) }),
});
const [{ Terminal }, { FitAddon }] = await Promise.all([
  import("./xterm.js"),
  import("./xterm-fit.js"),
  ...["", "bold"].map((weight) => document.fonts.load(`${weight} 16px "Tutor Mono"`).catch(() => {})),
  document.fonts.load('16px "Tutor Symbols"', "⣿").catch(() => {}),
]);
terminal = new Terminal({
  fontFamily: '"Tutor Mono", "Tutor Symbols", monospace',
  scrollback: 0,
  theme: { background: "#12151c" },
});
const fitting = new FitAddon();
terminal.loadAddon(fitting);
terminal.open(frame);

// The letters shrink, if they must, until the 80 by 24 that the app needs will fit.
function fit() {
  const most = Math.min(frame.clientWidth / 80 / 0.61, frame.clientHeight / 24 / 1.2);
  terminal.options.fontSize = Math.max(9, Math.min(17, Math.floor(most)));
  fitting.fit();
  send("resize", terminal.cols, terminal.rows);
}
new ResizeObserver(fit).observe(frame);
terminal.onData((data) => send("keys", data));

// Pasting, zooming and copying a selection are left to the browser.
terminal.attachCustomKeyEventHandler(({ ctrlKey, metaKey, key }) => {
  const isTheBrowsers = ["v", "+", "-", "=", "0"].includes(key.toLowerCase()) || (key === "c" && terminal.hasSelection());
  return !((ctrlKey || metaKey) && isTheBrowsers);
});

// A finger acts as the mouse does, so that a point or the cut can be dragged.
for (const [name, button, ending] of [["touchstart", 0, "M"], ["touchmove", 32, "M"], ["touchend", 0, "m"]]) {
  const touched = (event) => {
    if (event.touches.length > 1) return;
    event.preventDefault();
    event.stopPropagation();
    const box = frame.querySelector(".xterm-screen").getBoundingClientRect();
    const { clientX, clientY } = event.changedTouches[0];
    const column = Math.max(1, Math.ceil(((clientX - box.x) / box.width) * terminal.cols));
    const row = Math.max(1, Math.ceil(((clientY - box.y) / box.height) * terminal.rows));
    send("keys", `\x1b[<${button};${column};${row}${ending}`);
    if (ending === "m") terminal.focus();
  };
  frame.addEventListener(name, touched, { passive: false, capture: true });
}
