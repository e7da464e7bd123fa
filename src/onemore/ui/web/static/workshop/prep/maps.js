// Offers the pictures and the PDFs among some files as maps of the present adventure.

import { byId, element } from "../../elements.js";
import * as panel from "../../panel.js";
import { once } from "../../taps.js";
import { PICTURE } from "./dropping.js";

const LIKELY = /map|plan|level|dungeon|\.pdf$/i;
const AT_FIRST = 6;

/** @param {Dropped} file */
export const isPicture = ({ name, blob }) => Boolean(blob) && PICTURE.test(name) && !/(^|\/)(\.|__MACOSX)/.test(name);
/** @param {Dropped} file */
export const mayBeMap = (file) => isPicture(file) || (Boolean(file.blob) && /\.pdf$/i.test(file.name));

/** @param {Dropped} file */
function button({ name, blob = new Blob() }) {
  const short = name.split("/").at(-1) ?? name;
  const add = async () => {
    await panel.open("map?how=add");
    if (document.getElementById("map-pages")) await (await import("../../map.js")).bring(blob, short);
  };
  return element("button", { type: "button", className: "chip", textContent: PICTURE.test(name) ? short : `The map in ${short}`, onclick: () => once(add) });
}

/** @param {Dropped[]} files */
export function offerMaps(files) {
  const buttons = [...files].sort((one, other) => Number(LIKELY.test(other.name)) - Number(LIKELY.test(one.name))).map(button);
  const [first, rest] = [buttons.slice(0, AT_FIRST), buttons.slice(AT_FIRST)].map((some) => {
    const chips = element("div", { className: "chips" });
    chips.append(...some);
    return chips;
  });
  const more = element("details", {});
  more.append(element("summary", { textContent: `And ${rest.childElementCount} more` }), rest);
  const heading = element("p", { className: "kicker", textContent: "Add as a map" });
  byId("maps-offered").replaceChildren(...(files.length ? [heading, first] : []), ...(rest.childElementCount ? [more] : []));
}
