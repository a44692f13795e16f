/** The model's own sums for distance and walls, on its one map. They share nothing with the module's. */
import { FEET, WALL } from "./cast.js";

const between = (start, size, otherStart, otherSize) =>
  Math.max(0, start - otherStart - otherSize, otherStart - start - size);

/** The empty feet between two footprints, each as tall as it is wide. Only whole squares count on the floor. */
export function gap(a, b) {
  const flat = Math.max(between(a.x, a.size, b.x, b.size), between(a.y, a.size, b.y, b.size));
  return Math.max(
    Math.floor(flat + 0.02) * FEET,
    between(a.elevation, a.size * FEET, b.elevation, b.size * FEET),
  );
}

/** Whether the map has no say between two creatures: either is unplaced, and they are not on two scenes. */
export function isOffMap({ creatures }, ...names) {
  const pair = names.map((name) => creatures[name]);
  const scenes = new Set(pair.flatMap((each) => each?.place?.scene ?? []));
  return pair.every((each) => each?.uuid) && pair.some(({ unplaced }) => unplaced) && scenes.size < 2;
}

export const feetBetween = (view, one, other) =>
  isOffMap(view, one, other) ? 0 : gap(view.creatures[one].place, view.creatures[other].place);

export const isInReach = (feet, reach) => feet === 0 || feet < reach;

export const centreOf = ({ x, y, size }) => ({ x: x + size / 2, y: y + size / 2 });

function pointsOf(place) {
  const offsets = Array.from({ length: place.size }, (_, index) => index + 0.5);
  return [
    centreOf(place),
    ...offsets.flatMap((dx) => offsets.map((dy) => ({ x: place.x + dx, y: place.y + dy }))),
  ];
}

/** 1 for a line through the wall, 0 for one that is clear, and a half for one that only touches it. */
function blockage(from, to, doorShut) {
  const sides = (from.x - WALL.x) * (to.x - WALL.x);
  if (sides >= 0) return sides > 0 ? 0 : 0.5;
  if (doorShut) return 1;
  const y = from.y + ((to.y - from.y) * (WALL.x - from.x)) / (to.x - from.x);
  const inside = Math.min(y - WALL.doorTop, WALL.doorBottom - y);
  return Math.abs(inside) < 0.01 ? 0.5 : Number(inside < 0);
}

/** Whether a token that went straight from one place to another passed through the wall. */
export const crossesWall = ({ doorShut }, from, to) =>
  from.scene === "Ring" && blockage(centreOf(from), centreOf(to), doorShut) === 1;

/** "walled" if no line joins the two, "clear" if every line does, and otherwise "partly", which either verdict fits. */
export function wayBetween({ doorShut }, a, b) {
  if (a.level !== b.level) return "walled";
  if (a.scene !== "Ring") return "clear";
  const lines = pointsOf(a).flatMap((from) => pointsOf(b).map((to) => blockage(from, to, doorShut)));
  return lines.every((line) => line === 1) ? "walled" : lines.some(Boolean) ? "partly" : "clear";
}
