// One tap at a time: the second half of a double tap would land on whatever the first half put there.
// Only a keypad for real dice takes taps as fast as they come, since 6, 6, 6 is a throw and no slip.

import { notice } from "./panel.js";

export const DOUBLE_TAP = 350;
const { body } = document;
let working = 0, holding = 0, throwing = null;

export const isWorking = () => working > 0;

// Gives whether the work was done. If it wasn't, the notice says why.
export async function attempt(work) {
  notice("");
  try {
    await work();
    return true;
  } catch (error) {
    notice(error.message);
    return false;
  }
}

// Buttons take no taps until the work is done and the pause is over.
export async function hold(work, pause = DOUBLE_TAP) {
  working++;
  holding++;
  body.classList.add("busy");
  const settled = new Promise((resolve) => setTimeout(resolve, pause));
  await attempt(work);
  working--;
  await settled;
  if (--holding) return;
  body.classList.remove("busy", "throwing");
  throwing = null;
}

export const once = (work) => working || hold(work);

// A face tapped in a question's form. `answer(id)` sends it, and gives the reply. A face that comes on
// the heels of another goes to the next die of the same roll. If that roll is over, it goes nowhere.
export function face(form, answer) {
  const { key, who, purpose, sides, roll, thrown } = form.dataset;
  if (throwing ? throwing.roll !== roll : working) return;
  const run = (throwing ??= { roll, next: key, thrown: Number(thrown), turn: null });
  body.classList.add("throwing");
  const isSameRoll = ({ details, ...one }) => one.who === who && details.purpose === purpose && String(details.sides) === sides && one.so_far.length > run.thrown;
  const send = async () => {
    const id = run.next;
    if (!id) return;
    run.next = null;
    const { pending, opened } = await answer(id);
    run.next = pending.find((one) => opened.includes(one.id) && isSameRoll(one))?.id;
    run.thrown++;
  };
  hold(() => (run.turn = Promise.resolve(run.turn).then(send)));
}
