// The line-by-line front, as an ordinary page.
import { connect } from "./front.js";

const [log, answer, choice] = ["log", "answer", "choice"].map((id) => document.getElementById(id));

function write(text) {
  log.append(Object.assign(document.createElement("pre"), { textContent: text.trim() }));
  answer.focus();
  answer.scrollIntoView({ block: "end" });
}

const send = connect("PlainSession", {
  write,
  focus: () => (log.childElementCount ? answer : choice).focus(),
  offer: (items) => {
    for (const [kind, name, title] of JSON.parse(items)) document.getElementById(kind).append(new Option(title, name));
    choice.selectedIndex = 0;
  },
});
send("resize", 80, 24);
document.getElementById("choosing").onsubmit = (event) => {
  event.preventDefault();
  log.replaceChildren();
  send("choose", choice.value);
};
document.getElementById("answering").onsubmit = (event) => {
  event.preventDefault();
  if (answer.value) write(`> ${answer.value}`);
  send("keys", answer.value);
  answer.value = "";
};
