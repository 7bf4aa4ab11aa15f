// Browsers can neither number each student's pages nor start each on a fresh leaf, so the pages are made here.
(() => {
  const root = document.querySelector(".linkage-tutor");
  const ROOM = (238 / 25.4) * 96; // under the header, on both A4 and US Letter

  // The things that stand side by side, row by row. A row that `keeps` stays with the next.
  function rowsOf(flow) {
    const rows = [];
    for (const part of flow.children) {
      const items = part.matches("section") ? [...part.children] : [part];
      const boxes = items.map((item) => item.getBoundingClientRect());
      const isOnePiece = part.matches(".brief") && boxes.at(-1).bottom - boxes[0].top < 0.8 * ROOM;
      items.forEach((item, index) => {
        const { top, bottom } = boxes[index];
        if (!rows.length || top >= rows.at(-1).bottom) rows.push({ items: [], top, bottom });
        const row = rows.at(-1);
        row.items.push(item);
        row.bottom = Math.max(row.bottom, bottom);
        row.keeps = index < items.length - 1 && isOnePiece || item.matches("h1, h2, .lead");
      });
    }
    return rows;
  }

  function pagesOf(rows) {
    const pages = [[]];
    let piece = [];
    for (const row of rows) {
      piece.push(row);
      if (row.keeps && row !== rows.at(-1)) continue;
      const page = pages.at(-1);
      if (page.length && row.bottom - page[0].top > ROOM) pages.push([]);
      pages.at(-1).push(...piece);
      piece = [];
    }
    return pages;
  }

  function build(booklet, pages) {
    const header = booklet.querySelector("header");
    const isOdd = root.matches(".sheets") && pages.length % 2 === 1 && booklet.nextElementSibling;
    const leaves = [...pages, ...(isOdd ? [[]] : [])].map((rows, index) => {
      const [leaf, flow] = ["leaf", "flow"].map((name) => Object.assign(document.createElement("div"), { className: name }));
      leaf.append(header.cloneNode(true), flow);
      leaf.querySelector(".folio").textContent = rows.length ? `Page ${index + 1} of ${pages.length}` : "Room for working";
      flow.append(...rows.flatMap((row) => row.items));
      const height = rows.length ? rows.at(-1).bottom - rows[0].top : 0;
      if (height > ROOM) flow.style.cssText = `zoom: ${ROOM / height}; width: 180mm`;
      return leaf;
    });
    booklet.replaceChildren(...leaves);
  }

  // A short key shrinks to one page, but no further than can be read.
  function shrink(flows) {
    for (let zoom = 0.93; zoom > 0.6; zoom -= 0.07) {
      const long = flows.filter((flow) => flow.getBoundingClientRect().height > ROOM);
      for (const flow of long) flow.style.zoom = zoom;
    }
  }

  const booklets = [...root.querySelectorAll(".booklet")];
  const flows = booklets.map((booklet) => booklet.querySelector(".flow"));
  const tooWide = [...root.querySelectorAll("figure")].map((figure) => [figure, figure.clientWidth / figure.scrollWidth]);
  for (const [figure, share] of tooWide) if (share < 1) figure.lastElementChild.style.zoom = 0.97 * share;
  if (root.matches(".short")) shrink(flows);
  const zooms = flows.map((flow) => flow.style.zoom);
  // All is measured before anything is moved, so that the browser lays the document out once.
  flows.map((flow) => pagesOf(rowsOf(flow))).forEach((pages, index) => {
    build(booklets[index], pages);
    for (const flow of zooms[index] ? booklets[index].querySelectorAll(".flow") : []) flow.style.zoom = zooms[index];
  });
})();
