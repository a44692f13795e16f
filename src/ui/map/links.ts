/** Draws over the map a link (a line) from each holder to its victim, and a sign on each brawler. */
import { visibilityIn } from "../../referee/cards/private-fights";
import { kindOfHold } from "../../rules/control/hold-kinds";
import { tierOf } from "../../rules/control/tiers";
import { between, type Box, distance, type Point } from "../../rules/geometry/shapes";
import { engaged } from "../../world/actors/fighters";
import { tokenAt } from "../../world/documents";
import { tierRank } from "../../world/effects/look";
import { iconPath } from "../../world/module";
import { setting } from "../../world/storage/settings";
import { redrawSoon, show } from "../drawing/live";
import type { FightView } from "../fight-view";
import { hudElement, hudFitsMap, onMapChange, warnOfMisfit } from "./hud";

/** Degrees of hue between one brawl's sign and the next's. */
const HUE_STEP = 137;

/** The width of the loosest link, as a share of the width of the tightest link on the same victim. */
const THINNEST = 0.25;

interface Link {
  holder: string;
  target: string;
  /** The victim's tier, from 1 to 4, which all the holds on the victim add up to. */
  rank: number;
  /** This hold's CP, as a share of the CP of the tightest hold that is drawn on the same victim. */
  share: number;
}

interface Marks {
  links: Link[];
  signs: { id: string; brawl: number }[];
}

let shown: { marks: Marks; element: HTMLElement; html: string; listening: AbortController } | undefined;

function marksOn(fight: FightView, scene: string): Marks {
  const { tiers } = fight.rules;
  const visible = visibilityIn(fight);
  const links = fight.affectedOn(undefined).flatMap((victim) => {
    const holds = victim.actorState.conditions.holds.filter(
      ({ target }) => tokenAt(target)?.parent?.id === scene,
    );
    const tier = holds.length ? tierOf(fight, victim) : undefined;
    const rank = tierRank(tier ? tiers.indexOf(tier) + 1 : 0, tiers.length);
    const drawn = holds.filter(
      (hold) => !(victim.place && kindOfHold(fight, hold).inside) && visible.hold(hold),
    );
    const tightest = Math.max(...drawn.map(({ cp }) => cp));
    return drawn.map(({ holder, target, cp }) => ({ holder, target, rank, share: cp / tightest }));
  });
  const brawls = fight.brawls.filter((brawl) => brawl.scene === scene && visible.brawl(brawl));
  return { links, signs: brawls.flatMap(({ brawlers }, brawl) => brawlers.map(({ id }) => ({ id, brawl }))) };
}

/** Where a token is on the canvas now, if this user can see it. */
function boxOf(id: string): Box | undefined {
  const token = tokenAt(id)?.object;
  return token?.isVisible
    ? { x: token.center.x, y: token.center.y, width: token.w, height: token.h }
    : undefined;
}

function badge(icon: string, { x, y }: Point, size: number): string {
  const corner = `x="${x - size * 0.7}" y="${y - size * 0.7}" width="${size * 1.4}" height="${size * 1.4}"`;
  return `<circle cx="${x}" cy="${y}" r="${size}"/><image href="${iconPath(icon)}" ${corner}/>`;
}

/** A link runs from a little inside one token to a little inside the other, with its badge at the victim's end. */
function drawLink({ holder, target, rank, share }: Link, isMutual: boolean, size: number): string {
  const [from, to] = [boxOf(holder), boxOf(target)];
  if (!from || !to) return "";
  const length = distance(from, to) || 1;
  // Each link of a mutual hold keeps to its own right, so the two lie side by side.
  const aside = isMutual ? (size * 1.15) / length : 0;
  const shift = { x: (from.y - to.y) * aside, y: (to.x - from.x) * aside };
  function endIn(box: Box, other: Box): Point {
    const { x, y } = between(box, other, Math.min(0.45, (box.width / 2 - size * 1.6) / length));
    return { x: x + shift.x, y: y + shift.y };
  }
  const [a, b] = [endIn(from, to), endIn(to, from)];
  const width = ((size * (rank + 1)) / 5) * (THINNEST + (1 - THINNEST) * share);
  const line = `<path d="M${a.x} ${a.y}L${b.x} ${b.y}" stroke-width="${width}"/>`;
  return `<g class="clinch-link" data-tier="${rank}">${line}${badge(`tier-${rank}`, b, size)}</g>`;
}

function paint(): void {
  if (!shown) return;
  const size = (canvas.grid?.size ?? 0) * 0.14;
  const pairs = new Set(shown.marks.links.map(({ holder, target }) => `${holder} ${target}`));
  const links = shown.marks.links.map((link) =>
    drawLink(link, pairs.has(`${link.target} ${link.holder}`), size),
  );
  const signs = shown.marks.signs.map(({ id, brawl }) => {
    const box = boxOf(id);
    const corner = box && { x: box.x + box.width / 2 - size, y: box.y - box.height / 2 + size };
    return corner
      ? `<g class="clinch-sign" style="--hue: ${brawl * HUE_STEP}">${badge("brawl", corner, size)}</g>`
      : "";
  });
  const html = `<svg>${[...links, ...signs].join("")}</svg>`;
  if (html !== shown.html) shown.element.innerHTML = shown.html = html;
}

function hide(): void {
  shown?.element.remove();
  shown?.listening.abort();
  shown = undefined;
}

let hasWarned = false;

/** Links in the wrong place would mislead, so they are hidden. A background tab draws no frames to measure against. */
async function hideIfMisplaced(element: HTMLElement): Promise<void> {
  if ((await hudFitsMap()) || document.hidden || !element.isConnected) return;
  element.style.display = "none";
  if (!hasWarned) warnOfMisfit();
  hasWarned = true;
}

function draw(fight: () => FightView): void {
  const [hud, scene] = [hudElement(), canvas.scene?.id];
  const isWanted =
    hud && scene && setting("showLinks") && engaged().some((id) => id.startsWith(`Scene.${scene}.`));
  const marks = isWanted ? marksOn(fight(), scene) : undefined;
  if (!hud || !marks || !(marks.links.length + marks.signs.length)) return hide();

  if (!shown) {
    shown = { marks, html: "", element: document.createElement("div"), listening: new AbortController() };
    onMapChange(paint, shown.listening.signal);
  }
  shown.marks = marks;
  Object.assign(shown.element, { className: "clinch-map", ariaHidden: "true" });
  if (shown.element.parentElement !== hud) {
    shown.element.style.removeProperty("display");
    hud.prepend(shown.element);
    void hideIfMisplaced(shown.element);
  }
  paint();
}

export function watchLinks(): void {
  show({ element: document.body, draw });
  Hooks.on("canvasTearDown", hide);
  // Foundry empties the layer at each render.
  Hooks.on("renderHeadsUpDisplayContainer", redrawSoon);
}
