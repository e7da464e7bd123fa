// The open questions. One is at the front, with its keypad or answers; the rest wait as a line each.
// The front stays with a move until that is played out, whatever else is asked meanwhile.

import { DOUBLE_TAP } from "./taps.js";

const box = document.getElementById("questions");
const all = () => [...(box?.querySelectorAll(".question") ?? [])];
const ours = (form) => !form.matches(".theirs");
let front = null, known = [], awaited = [], settling;

// Whether that question is for the next die of the same roll.
const goesOn = (from, to) => to.roll && to.roll === from?.roll && Number(to.thrown) > Number(from.thrown);

function put(form) {
  for (const one of all()) {
    one.classList.toggle("front", one === form);
    one.firstElementChild.open = one === form;
  }
  box?.classList.toggle("asking", Boolean(form));
  const before = front;
  front = form ? { ...form.dataset } : null;
  if (!front || front.key === before?.key || goesOn(before, front)) return;
  // A tap that was on its way to something else mustn't answer it.
  box.classList.add("fresh");
  clearTimeout(settling);
  settling = setTimeout(() => box.classList.remove("fresh"), DOUBLE_TAP);
}

// After each change to the part.
export function arrange() {
  const forms = all(), asked = forms.filter(ours), isNew = ({ dataset }) => !known.includes(dataset.key);
  const own = asked.find((one) => awaited.includes(one.dataset.key));
  if (own) awaited = [];
  const same = forms.find((one) => one.dataset.key === front?.key);
  put(own ?? same ?? asked.find((one) => isNew(one) && one.dataset.who === front?.who) ?? asked[0]);
  known = forms.map((one) => one.dataset.key);
}

// The questions that this page's own command opened come to the front, now or when they arrive.
export function bring(ids) {
  awaited = ids.map(String);
  arrange();
}

// The rolls that are this seat's to make, as the `data` of their Roll buttons.
export const rolls = () => all().filter(ours).flatMap((one) => [...one.querySelectorAll(".roll")].map(({ dataset }) => ({ ...dataset, id: Number(one.dataset.key) })));

box?.addEventListener("click", (event) => {
  const form = event.target.closest("summary")?.closest(".question");
  if (!form) return;
  event.preventDefault();
  awaited = [];
  put(form.dataset.key === front?.key ? all().find(ours) : form);
});
arrange();
