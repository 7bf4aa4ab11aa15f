// Several may share a notebook, so each keeps to its own element. Only a whole page uses the address and every key.
for (const root of document.querySelectorAll(".linkage-tutor.walkthrough:not(.stepping):has(script.steps)")) {
  const isPage = root.matches(".whole-page");
  const store = Object.assign(document.createElement("template"), { innerHTML: root.querySelector("script.steps").text }).content;
  const slides = store.querySelectorAll("template.slide");
  root.querySelector(".solution").before(store.querySelector("template.controls").content.cloneNode(true));
  const [scene, slider, spoken] = [".scene", "nav input", ".spoken"].map((part) => root.querySelector(part));

  const choose = (id) => {
    const origin = [...store.querySelectorAll("template[data-origin]")].find((one) => one.dataset.origin === id);
    const cell = [...scene.querySelectorAll("[data-cell]")].findLast((one) => one.dataset.cell === id);
    if (!origin || !cell) return;
    for (const one of scene.querySelectorAll(".sheet .cursor, .sheet .operand")) one.classList.remove("cursor", "operand");
    cell.classList.add("cursor");
    scene.querySelector(".working").replaceWith(origin.content.cloneNode(true));
  };

  const bringIntoView = () => {
    const cell = scene.querySelector(".sheet .cursor") ?? scene.querySelector(".sheet .smallest");
    if (!cell) return;
    const [box, frame, names] = [cell, cell.closest(".body"), cell.parentElement.firstElementChild].map((one) => one.getBoundingClientRect());
    cell.closest(".body").scrollBy(box.x + box.width / 2 - (frame.x + (frame.width + names.width) / 2), box.y - frame.y - frame.height / 2);
  };

  const show = (step, cell) => {
    slider.value = step;
    scene.replaceChildren(slides[slider.value].content.cloneNode(true));
    for (const one of scene.querySelectorAll("[data-cell]")) one.tabIndex = 0;
    choose(cell);
    bringIntoView();
    const place = `Step ${Number(slider.value) + 1} of ${slides.length}`;
    slider.setAttribute("aria-valuetext", place);
    spoken.textContent = cell ? scene.querySelector(".working")?.textContent : `${place}. ${scene.querySelector(".sentence").textContent}`;
  };

  const go = (step, cell = "", remember = "pushState") => {
    const before = slider.value;
    show(step, cell);
    const address = `#step=${slider.value}${cell && `&cell=${cell}`}`;
    const isNew = address !== location.hash && (cell || location.hash || slider.value !== before || remember !== "pushState");
    if (isPage && isNew) history[remember](null, "", address);
  };
  const move = (by) => go(Number(slider.value) + by);
  const follow = () => {
    const address = new URLSearchParams(isPage ? location.hash.slice(1) : "");
    show(Number.parseInt(address.get("step"), 10) || 0, address.get("cell") ?? "");
  };

  const pick = (event) => {
    const cell = event.target.closest?.("[data-cell]")?.dataset.cell;
    if (!cell || !scene.contains(event.target)) return;
    go(slider.value, cell, "replaceState");
    scene.querySelector(".sheet .cursor")?.focus({ preventScroll: true });
  };
  const moves = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: slides.length, Home: -slides.length };
  (isPage ? document : root).addEventListener("keydown", (event) => {
    if (event.key === "Enter") pick(event);
    if (!Object.hasOwn(moves, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (scene.contains(event.target)) slider.focus({ preventScroll: true });
    move(moves[event.key]);
  });

  let touch = null;
  root.addEventListener("touchstart", (event) => {
    // A swipe on the slider, or on a figure that scrolls sideways, belongs to it.
    const own = event.target.closest("nav, .body");
    const isFree = event.touches.length === 1 && !(own && (own.matches("nav") || own.scrollWidth > own.clientWidth));
    touch = isFree ? event.touches[0] : null;
  });
  root.addEventListener("touchend", (event) => {
    if (!touch) return;
    const end = event.changedTouches[0];
    const across = touch.clientX - end.clientX;
    if (Math.abs(across) > 50 && Math.abs(across) > 2 * Math.abs(touch.clientY - end.clientY)) move(Math.sign(across));
  });

  scene.addEventListener("click", pick);
  slider.addEventListener("input", () => go(slider.value, "", "replaceState"));
  root.querySelector(".back").addEventListener("click", () => move(-1));
  root.querySelector(".next").addEventListener("click", () => move(1));
  root.querySelector(".print")?.addEventListener("click", () => window.print());
  if (isPage) window.addEventListener("popstate", follow);
  root.classList.add("stepping");
  follow();
}
