// <map-view> pans and zooms the chart in it, by finger, mouse or keyboard. A tap on a shape is told
// as `tapped`. With `draws`, one pointer drags a box instead, which is told as `boxed`, in percent.

import { around, find, targetOf } from "./elements.js";

const SLIP = 8; // pixels that a tap may move
const STEP = 1.6, CLOSEST = 40;
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { scale: number }} View its centre on the chart, and pixels to one of its units */

// By the chart, so that a panel that is drawn again or opened again is as it was left.
/** @type {Map<string, View>} */
const views = new Map();
/** @param {Point} one @param {Point} other */
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.max(low, Math.min(high, value));

class MapView extends HTMLElement {
  /** @type {Map<number, Point>} */
  pointers = new Map();
  /** @type {{ at: Point, target: Element, moved: boolean, draws: boolean } | null} */
  press = null;
  focused = "";
  redrawn = new MutationObserver(() => this.show());
  resized = new ResizeObserver(() => this.show());

  constructor() {
    super();
    this.addEventListener("pointerdown", this.down);
    this.addEventListener("pointermove", this.move);
    this.addEventListener("pointerup", this.up);
    this.addEventListener("pointercancel", this.up);
    this.addEventListener("wheel", this.wheel, { passive: false });
    // Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
    this.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    this.addEventListener("keydown", this.key);
    this.addEventListener("click", (event) => this.does(around(event, ".zoom button", HTMLButtonElement)?.value));
    this.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  connectedCallback() {
    this.redrawn.observe(this, { attributes: true, subtree: true, attributeFilter: ["viewBox", "style", "fit", "focus"] });
    this.resized.observe(this);
  }

  disconnectedCallback() {
    this.redrawn.disconnect();
    this.resized.disconnect();
  }

  /** @param {string} name */
  numbers = (name) => (this.getAttribute(name) ?? "").split(" ").filter(Boolean).map(Number);

  // Where the chart is on the screen.
  get frame() {
    return find(this, "svg", SVGSVGElement).getBoundingClientRect();
  }

  // A plan's units change as it grows, so its size is part of its name.
  get name() {
    return `${this.dataset.key} ${this.getAttribute("size")}`;
  }

  /** @returns {View} */
  get fit() {
    const [x, y, width, height] = this.numbers("fit");
    return { x: x + width / 2, y: y + height / 2, scale: Math.min(this.frame.width / width, this.frame.height / height) };
  }

  get view() {
    return views.get(this.name) ?? this.fit;
  }

  set view({ x, y, scale }) {
    const [left, top, width, height] = this.numbers("fit"), least = this.fit.scale;
    if (scale <= least * 1.001) views.delete(this.name);
    else views.set(this.name, { x: within(x, left, left + width), y: within(y, top, top + height), scale: Math.min(scale, least * CLOSEST) });
    this.show();
  }

  show() {
    if (!this.frame.width || !this.frame.height) return;
    const { x, y, scale } = this.view, width = this.frame.width / scale, height = this.frame.height / scale;
    if (this.focused !== this.getAttribute("focus")) {
      this.focused = this.getAttribute("focus") ?? "";
      const [there, down] = this.numbers("focus");
      if (Math.abs(there - x) > width * 0.4 || Math.abs(down - y) > height * 0.4) {
        this.view = { x: there, y: down, scale };
        return;
      }
    }
    find(this, "svg", SVGSVGElement).setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.style.setProperty("--pixel", String(1 / scale));
    this.redrawn.takeRecords();
  }

  // A point of the screen, on the chart.
  /** @param {Point} point */
  onChart(point) {
    const box = this.frame, { x, y, scale } = this.view;
    return { x: x + (point.x - box.left - box.width / 2) / scale, y: y + (point.y - box.top - box.height / 2) / scale };
  }

  // What is under `from` ends up under `to`.
  /** @param {Point} from @param {Point} to */
  carry(from, to, zoom = 1) {
    const held = this.onChart(from), box = this.frame;
    const scale = Math.min(this.view.scale * zoom, this.fit.scale * CLOSEST);
    this.view = { x: held.x - (to.x - box.left - box.width / 2) / scale, y: held.y - (to.y - box.top - box.height / 2) / scale, scale };
  }

  /** @param {string | undefined} action */
  does(action) {
    const { view } = this, [x, y] = this.numbers("focus");
    if (action === "in" || action === "out") this.view = { ...view, scale: view.scale * STEP ** (action === "in" ? 1 : -1) };
    else if (action === "fit") this.view = this.fit;
    else if (action === "focus") this.view = { x, y, scale: Math.max(view.scale, this.fit.scale * STEP ** 2) };
    else if (action === "move") find(this, "[value=move]").setAttribute("aria-pressed", String(!this.moves));
  }

  get moves() {
    return Boolean(this.querySelector("[value=move][aria-pressed=true]"));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { x, y, scale } = this.view, step = this.frame.width / scale / 6;
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const action = { "+": "in", "=": "in", "-": "out" }[event.key];
    if (way) this.view = { x: x + way[0] * step, y: y + way[1] * step, scale };
    if (way || action) event.preventDefault();
    this.does(action);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const at = { x: event.clientX, y: event.clientY }, pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.carry(at, at, Math.exp(-within(pixels, -120, 120) / (event.ctrlKey ? 100 : 400)));
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (around(event, ".zoom")) return;
    const at = { x: event.clientX, y: event.clientY };
    if (event.isPrimary) this.pointers.clear(); // in case an earlier one's end was never told
    this.pointers.set(event.pointerId, at);
    this.setPointerCapture(event.pointerId);
    const draws = this.hasAttribute("draws") && !this.moves && !event.button && !event.shiftKey;
    this.press = this.pointers.size > 1 ? null : { at, target: targetOf(event), moved: false, draws };
    this.outline(null);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const from = this.pointers.get(event.pointerId), to = { x: event.clientX, y: event.clientY }, { press } = this;
    if (!from || (press && !(press.moved ||= apart(press.at, to) > SLIP))) return;
    this.pointers.set(event.pointerId, to);
    const [other] = [...this.pointers].filter(([id]) => id !== event.pointerId).map(([, at]) => at);
    /** @param {Point} one */
    const between = (one) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
    if (other) this.carry(between(from), between(to), apart(to, other) / (apart(from, other) || 1));
    else if (press?.draws) this.outline(this.boxTo(press.at, to));
    else this.carry(from, to);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press } = this;
    if (!this.pointers.delete(event.pointerId)) return;
    this.press = null;
    this.outline(null);
    if (!press || event.type !== "pointerup") return;
    if (!press.moved) press.target.dispatchEvent(new Event("tapped", { bubbles: true }));
    else if (press.draws) {
      const box = this.boxTo(press.at, { x: event.clientX, y: event.clientY }), size = this.numbers("size");
      const detail = box.map((part, at) => ((part * 100) / size[at % 2]).toFixed(2)).join(",");
      if (Math.min(box[2], box[3]) * this.view.scale > 2) this.dispatchEvent(new CustomEvent("boxed", { bubbles: true, detail }));
    }
  }

  // Between two points of the screen, as X, Y, width and height on the chart.
  /** @param {Point[]} corners */
  boxTo(...corners) {
    const [width, height] = this.numbers("size"), ends = corners.map((one) => this.onChart(one));
    const across = ends.map(({ x }) => within(x, 0, width)), down = ends.map(({ y }) => within(y, 0, height));
    return [Math.min(...across), Math.min(...down), Math.abs(across[0] - across[1]), Math.abs(down[0] - down[1])];
  }

  /** @param {number[] | null} box */
  outline(box) {
    const rect = find(this, ".drawn", SVGRectElement);
    for (const [at, name] of ["x", "y", "width", "height"].entries()) rect.setAttribute(name, String(box?.[at] ?? 0));
  }
}

customElements.define("map-view", MapView);
