/** Works out what to draw while a throw is aimed: where the target would land, and what it would hit. */
import type { PlacedPair } from "../../rules/geometry/placed";
import { type Box, grown, type Place, type Point } from "../../rules/geometry/shapes";
import { canReach, type Terrain } from "../../rules/geometry/terrain";
import { ridersOf } from "../../rules/movement/followers";
import { type Landing, landing, throwRadius } from "../../rules/movement/landing";
import type { TokenDoc } from "../../world/documents";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import { terrainAsSeen } from "./sight";

const COMPASS = [
  "east",
  "southEast",
  "south",
  "southWest",
  "west",
  "northWest",
  "north",
  "northEast",
] as const;

/** The part of the map that a throw from this place can reach. */
export function aimingArea(terrain: Terrain, from: Place, feet?: number): Box {
  return grown(from, throwRadius({ ...terrain, grid: "none" }, feet) + terrain.cell / 2);
}

function describe(fight: FightView, terrain: Terrain, from: Point, { spot, hit }: Landing): string {
  const feet = Math.round(terrain.feet(from, spot));
  const way = COMPASS.at(Math.round(Math.atan2(spot.y - from.y, spot.x - from.x) / (Math.PI / 4))) ?? "east";
  const where = feet ? t("Aim.spot", { feet, way: t(`Aim.${way}`) }) : t("Aim.here");
  return hit
    ? t("Aim.hits", { where, what: typeof hit === "string" ? t(`Barrier.${hit}`) : fight.nameOf(hit) })
    : where;
}

/**
 * Reads the map as this user sees it now, and returns a function that gives the template's data for an aim. Of the
 * `spots` that can be aimed at, only those on the map and short of every wall get a dot.
 */
export function previewer(
  fight: FightView,
  { creature, target }: PlacedPair,
  thrower: TokenDoc,
  spots: Point[],
  feet?: number,
): (aim: Point) => object {
  const from = target.place;
  const real = fight.terrain(target);
  const area = aimingArea(real, from, feet);
  const terrain = terrainAsSeen(real, thrower, area);
  const riders = ridersOf(fight, fight.creature(target.id) ?? target);
  const walls = terrain.walls(area);
  const dots = spots.filter((spot) => canReach(terrain, walls, from, spot));
  return (aim) => {
    const result = landing(terrain, from, aim, creature.id, riders, feet);
    const struck = typeof result.hit === "object" && result.hit.place;
    return {
      from,
      aim,
      dots,
      radius: Math.min(from.width, from.height) / 2,
      dot: terrain.cell / 25,
      landing: result.spot,
      struck: struck && { ...struck, radius: struck.width / 2 },
      text: describe(fight, terrain, from, result),
    };
  };
}
