// A tap on a `data-steady` button can't be taken back unseen, as with Reveal or an attack. If the
// page is redrawn while one is on its way, it mustn't land on whatever has taken that place.

const ON_ITS_WAY = 500;
let places = [];
const recent = () => places.filter(({ at }) => performance.now() - at < ON_ITS_WAY);

// Just before a redraw.
export function notePlaces() {
  const now = [...document.querySelectorAll("[data-steady]")].map((one) => ({ at: performance.now(), line: one.dataset.line, box: one.getBoundingClientRect() }));
  places = [...recent(), ...now];
}

// A click from the keyboard has no `detail`, and no place.
export const wasAimedAtAnother = ({ detail, clientX: x, clientY: y }, button) =>
  detail > 0 && Boolean(button.closest("[data-part]")) &&
  recent().some(({ line, box }) => line !== button.dataset.line && x >= box.left && x < box.right && y >= box.top && y < box.bottom);
