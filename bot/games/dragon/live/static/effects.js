// What is seen, heard and felt while a scene plays.
import { haptics } from "../../bridge.js";
import { chime, strike } from "../../sound.js";
import { html, useEffect } from "../../ui.js";
import { signed, t } from "../../words.js";
import { Art, Dragon, Seal } from "./pieces.js";

const WOOD = [[310, 0.22, 0.09], [820, 0.1, 0.05], [1900, 0.03, 0.02]];
const DRUM = [[82, 0.45, 0.4], [147, 0.22, 0.22], [640, 0.08, 0.06]];
const GONG = [[131, 0.25, 2.6], [197, 0.13, 2.1], [311, 0.09, 1.6], [529, 0.05, 1.1]];
const SPARKS = [...Array(10).keys()];
const SOUNDS = {
  struck: () => strike(DRUM),
  sealed: () => strike(GONG, { after: 0.22, pitch: 1.5 }),
  summoned: () => chime([-5, 0, 7], 0.07),
  reborn: () => chime([9, 4, 12], 0.08),
  fed: () => chime([4, 9]),
  grew: () => chime([7, 12]),
  fused: () => chime([7, 14]),
};

export function useSounds(effect) {
  useEffect(() => {
    const kinds = new Set(effect?.flashes?.map((flash) => flash.kind));
    for (const kind of kinds) SOUNDS[kind]?.();
    if (kinds.has("struck") || kinds.has("sealed")) haptics.impact("heavy");
    if (effect?.motion?.kind === "slides") strike(WOOD, { after: 0.12 });
    if (effect?.risen) {
      chime([0, 2, 4, 7, 9], 0.22);
      strike(GONG, { after: 1.3 });
    }
  }, [effect]);
}

export const Flash = ({ flash: { kind, element, change, fallen }, place, south }) =>
  html`<div class="flash ${kind} ${element ?? ""}" style=${place}>
    ${fallen && html`<${Dragon} ...${fallen} south=${fallen.seat === south} />`}
    ${SPARKS.map((at) => html`<i style=${{ "--turn": `${at * 36}deg` }} />`)}
    ${kind === "sealed" && html`<${Seal} element=${element} held />`}
    ${change ? html`<b class=${change > 0 ? "up" : "down"}>${signed(change)}</b>` : null}
  </div>`;

/** The five seals gather, and the Five Elements Dragon comes out of them. */
export const Rising = ({ elements, tower }) =>
  html`<div class="rising">
    <div class="rising-seals">${elements.map(({ name }, at) => html`
      <span style=${{ "--at": at }}><${Seal} element=${name} held tower=${tower} /></span>`)}
    </div>
    <${Art} name="fire" />
    <p>${t("five_towers")}</p>
  </div>`;
