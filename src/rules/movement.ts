import { foesOf, withdraw } from "./brawl/brawl";
import { holdsBy } from "./control/holds";
import type { Creature, Hold } from "./creatures/creature";
import { slide } from "./geometry/landing";
import { inReach } from "./geometry/reach";
import type { Place, Point } from "./geometry/shapes";
import type { Bout } from "./ring";
import { endHold } from "./settle";

/** Where the tokens that have just moved were before, by id. */
export type Origins = Map<string, Place>;

export function relocate(bout: Bout, creature: Creature, { x, y }: Point): void {
  if (x === creature.place.x && y === creature.place.y) return;
  creature.place = { ...creature.place, x, y };
  bout.cause({ kind: "move", creature: creature.id, to: { x, y } });
}

function before(creature: Creature, origins: Origins): Creature {
  return { ...creature, place: origins.get(creature.id) ?? creature.place };
}

/** Ends the holds and the brawl that a move has taken from within reach to out of it. */
export function partWays(bout: Bout, creature: Creature, origins: Origins): void {
  function lost(reaches: (at: (each: Creature) => Creature) => boolean): boolean {
    return reaches((each) => before(each, origins)) && !reaches((each) => each);
  }

  for (const hold of [...creature.body.marks.holds, ...holdsBy(bout, creature)]) {
    const holder = bout.creature(hold.holder);
    const victim = bout.creature(hold.target);
    if (holder && victim && lost((at) => inReach(bout, at(holder), at(victim)))) endHold(bout, victim, hold);
  }

  // In a dogpile, whoever is left with no foe in reach is out, and the rest fight on.
  for (const brawler of [creature, ...foesOf(bout, creature)]) {
    const foes = foesOf(bout, brawler);
    const parted = lost((at) =>
      foes.some((foe) => inReach(bout, at(brawler), at(foe)) || inReach(bout, at(foe), at(brawler))),
    );
    if (parted) withdraw(bout, brawler);
  }
}

/** The victim keeps its place beside the holder along the whole path. Returns false if a wall stopped it. */
function tow(bout: Bout, victim: Creature, from: Point, path: Point[]): boolean {
  const field = bout.field(victim);
  let at = victim.place;
  const arrived = path.every((point) => {
    const goal = { x: victim.place.x + point.x - from.x, y: victim.place.y + point.y - from.y };
    const { spot, reached } = slide(field, at, goal);
    at = { ...at, ...spot };
    return reached;
  });
  relocate(bout, victim, at);
  return arrived;
}

function dragVictim(bout: Bout, hold: Hold, from: Point, path: Point[], origins: Origins): void {
  const victim = bout.creature(hold.target);
  // One that was moved together with its holder needs no towing.
  if (!victim || origins.has(victim.id)) return;
  origins.set(victim.id, victim.place);
  if (!tow(bout, victim, from, path)) {
    bout.tell("snagged", { target: victim });
    endHold(bout, victim, hold);
  }
}

/** What follows when tokens are moved by hand. Each path lists the centres that its token passed. */
export function afterMoves(bout: Bout, origins: Origins, paths: Map<string, Point[]>): void {
  for (const [id, path] of paths) {
    const holder = bout.creature(id);
    const from = origins.get(id);
    if (!holder || !from) continue;
    for (const hold of holdsBy(bout, holder)) {
      if (hold.dragging && hold.holder === id) dragVictim(bout, hold, from, path, origins);
    }
  }
  for (const id of origins.keys()) {
    const creature = bout.creature(id);
    if (creature) partWays(bout, creature, origins);
  }
}
