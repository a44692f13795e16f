/** Aiming a throw or a push on the map, by mouse or keyboard. */
import type { PlacedPair } from "../../rules/geometry/placed";
import { contains, distance, type Point } from "../../rules/geometry/shapes";
import { aimingSpots, meantSpot, straightAway } from "../../rules/movement/landing";
import { tokenAt } from "../../world/documents";
import { templatePath } from "../../world/module";
import { same } from "../../world/storage/compare";
import { t } from "../../world/text/text";
import { borrowFocus } from "../drawing/continuity";
import { Drawing } from "../drawing/drawing";
import { redrawSoon, show } from "../drawing/live";
import { type FightView, openView } from "../fight-view";
import { hudElement, hudFitsMap, onMapChange, warnOfMisfit } from "./hud";
import { aimingArea, previewer } from "./preview";
import { isViewed } from "./sight";

const WAYS: Record<string, [x: number, y: number]> = {
  ArrowRight: [1, 0],
  KeyD: [1, 0],
  ArrowDown: [0, 1],
  KeyS: [0, 1],
  ArrowLeft: [-1, 0],
  KeyA: [-1, 0],
  ArrowUp: [0, -1],
  KeyW: [0, -1],
};
const ZOOM_STEP = 1.05;
/** The class that the page has while the user aims. */
const AIMING = "clinch-aiming";

/** Cancels the aiming that is in progress, if any. */
let cancel: (() => void) | undefined;

function cheapest(spots: Point[], cost: (spot: Point) => number): Point | undefined {
  return spots.filter((spot) => cost(spot) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

/** The nearest spot in the given direction, with spots straight ahead preferred. */
function neighbour(spots: Point[], from: Point, [right, down]: [number, number]): Point | undefined {
  return cheapest(spots, ({ x, y }) => {
    const ahead = (x - from.x) * right + (y - from.y) * down;
    return ahead > 1 ? ahead + 2 * Math.abs((x - from.x) * down - (y - from.y) * right) : Infinity;
  });
}

/** The aim is dropped once the target moves, since its spots were worked out for where the target stood. */
function hasStayed(fight: FightView, { id, place }: PlacedPair["target"]): boolean {
  return same(fight.creature(id)?.place, place);
}

interface Aiming {
  /** The range. Defaults to that of an ordinary throw. */
  feet?: number;
  /** Whether the move that is being aimed can still be made. */
  isPossible(this: void, now: FightView): boolean;
}

/**
 * Lets the user aim a throw. Gives the point aimed at, or null if the user cancels. Gives undefined if there is no map
 * that Clinch can draw over, and the target is then thrown straight away from the thrower. The preview leaves out what
 * the user cannot see, but the referee still stops the throw there.
 */
export async function pickLanding(
  fight: FightView,
  pair: PlacedPair,
  { feet, isPossible }: Aiming,
): Promise<Point | null | undefined> {
  const { creature, target } = pair;
  const thrower = tokenAt(creature.id);
  if (!thrower || !isViewed(thrower)) return undefined;
  const hud = (await hudFitsMap()) && hudElement();
  if (!hud) {
    warnOfMisfit();
    return undefined;
  }
  const template = await foundry.applications.handlebars.getTemplate(templatePath("aim"));
  const returnFocus = borrowFocus();
  cancel?.();

  const from = target.place;
  const terrain = fight.terrain(target);
  const area = aimingArea(terrain, from, feet);
  const spots = aimingSpots(terrain, from, feet);
  /** The spot to aim at for a point. The spaces between a long throw's spots can be aimed at too. */
  function nearest(point: Point): Point {
    const offered = cheapest(spots, (spot) => distance(spot, point)) ?? from;
    const exact = meantSpot(terrain, from, point, feet);
    const isBetween =
      distance(offered, exact) > terrain.cell / 2 && distance(exact, point) < distance(offered, point);
    return isBetween ? exact : offered;
  }
  const corner = { x: area.x - area.width / 2, y: area.y - area.height / 2 };
  let aim = nearest(meantSpot(terrain, from, straightAway(terrain, creature.place, from, feet), feet));
  let preview: ReturnType<typeof previewer> | undefined;

  const element = document.createElement("div");
  Object.assign(element, { id: "clinch-aim", className: "clinch-map", tabIndex: 0, role: "application" });
  element.ariaLabel = t("Aim.title", { target: fight.nameOf(target) });
  element.style.cssText = `left: ${corner.x}px; top: ${corner.y}px; width: ${area.width}px; height: ${area.height}px; font-size: ${terrain.cell / 5}px`;
  const drawing = new Drawing(element, redrawSoon);

  function moveTo(spot = aim): void {
    aim = spot;
    if (preview) drawing.paint(template({ corner, area, ...preview(aim) }));
  }

  function pointAt({ clientX, clientY }: MouseEvent): void {
    const { x, y, width, height } = element.getBoundingClientRect();
    moveTo(
      nearest({
        x: corner.x + ((clientX - x) / width) * area.width,
        y: corner.y + ((clientY - y) / height) * area.height,
      }),
    );
  }

  /** Foundry zooms only while the pointer is over the canvas itself, which the aiming area covers. */
  function zoom(event: WheelEvent): void {
    event.preventDefault();
    if (!canvas.stage) return;
    canvas.pan({ scale: canvas.stage.scale.x * ZOOM_STEP ** -Math.sign(event.deltaY) });
    pointAt(event);
  }

  return new Promise((resolve) => {
    const listening = new AbortController();
    function finish(point: Point | null): void {
      if (listening.signal.aborted) return;
      listening.abort();
      element.remove();
      document.body.classList.remove(AIMING);
      returnFocus();
      resolve(point);
    }
    function refresh(now: FightView): void {
      if (
        !thrower ||
        !element.isConnected ||
        !isViewed(thrower) ||
        !hasStayed(now, target) ||
        !isPossible(now)
      )
        return finish(null);
      preview = previewer(now, pair, thrower, spots, feet);
      moveTo();
    }
    let isRefreshDue = false;
    /**
     * Refreshes the preview in a later task. A single change of the map fires many hooks, and the canvas has not yet
     * worked out what is in sight when the first hook fires.
     */
    function refreshSoon(): void {
      if (isRefreshDue) return;
      isRefreshDue = true;
      setTimeout(() => {
        isRefreshDue = false;
        if (!listening.signal.aborted) refresh(openView());
      });
    }
    function onKey(event: KeyboardEvent): void {
      // Keys typed in a text field are left alone, except Escape. Ctrl, Meta and function keys keep their browser
      // shortcuts.
      if ((event.target as Element).closest("input, textarea, [contenteditable]") && event.key !== "Escape")
        return;
      event.stopImmediatePropagation();
      if (!event.ctrlKey && !event.metaKey && !/^F\d/.test(event.key)) event.preventDefault();
      const way = WAYS[event.code];
      if (way) moveTo(neighbour(spots, aim, way));
      else if (event.key === "Escape") finish(null);
      else if (["Enter", " "].includes(event.key) && !event.repeat) finish(aim);
    }

    const { signal } = listening;
    cancel = () => finish(null);
    window.addEventListener("keydown", onKey, { capture: true, signal });
    element.addEventListener("pointermove", pointAt);
    element.addEventListener("wheel", zoom, { passive: false });
    element.addEventListener("pointerdown", (event) => event.stopPropagation());
    element.addEventListener("click", (event) => {
      // The second click of a double click on Throw can land here.
      if (event.detail > 1) return;
      pointAt(event);
      finish(aim);
    });
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      finish(null);
    });

    onMapChange(refreshSoon, signal);

    hud.append(element);
    document.body.classList.add(AIMING);
    show({ element: document.body, until: signal, draw: (now) => refresh(now()) });
    if (signal.aborted) return;
    // As a popover, the readout is placed on the screen, however the map is panned or zoomed.
    element.querySelector("p")?.showPopover();
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
    const clearOfPanels = {
      x: innerWidth / 2,
      y: innerHeight / 2,
      width: innerWidth / 2,
      height: innerHeight / 2,
    };
    if (!contains(clearOfPanels, middle)) canvas.pan({ x: from.x, y: from.y });
    element.focus({ preventScroll: true });
  });
}
