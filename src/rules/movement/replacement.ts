/**
 * Keeps a fight going when Foundry replaces a token with a new token, as Foundry does to take a token to
 * another scene, or when an unplaced creature is given a token.
 */
import { creaturesIn, foesOf } from "../brawl/brawl";
import type { ActionContext } from "../fight-state";
import { canMeet } from "../geometry/placed";
import { allows, mutualSeparation } from "../geometry/together";
import type { Brawl, Creature } from "../records";
import { afterVanishing, closeUp, putBeside } from "./followers";

/** Maps each old token's id to the new token's id. */
export type Replacements = Map<string, string>;

/**
 * Renames the replaced tokens in a brawl. The brawl stays on its scene if both sides are still there, and
 * otherwise moves to a scene that has both sides.
 */
function followBrawl(action: ActionContext, brawl: Brawl, moved: Replacements): void {
  const heirOf = (id: string): string => moved.get(id) ?? id;
  const movers = brawl.brawlers.filter(({ id }) => moved.has(id));
  if (!movers.length) return;
  for (const brawler of movers) brawler.id = heirOf(brawler.id);
  for (const lock of brawl.locks)
    Object.assign(lock, { holder: heirOf(lock.holder), target: heirOf(lock.target) });
  brawl.winner &&= heirOf(brawl.winner);
  if (brawl.earlier) brawl.earlier.winner &&= heirOf(brawl.earlier.winner);
  if (brawl.asked) brawl.asked.target = heirOf(brawl.asked.target);

  const meetOn = (scene: string): boolean =>
    scene !== "" &&
    [0, 1].every((side) => creaturesIn(action, brawl, side).some((each) => canMeet(each, { scene })));
  brawl.scene =
    [brawl.scene, ...creaturesIn(action, brawl).map(({ scene }) => scene)].find(meetOn) ?? brawl.scene;

  // A region scatters the tokens that it teleports, so foes that went together are put side by side again.
  for (const brawler of movers) {
    const creature = action.creature(brawler.id);
    const foes = creature ? foesOf(action, creature).filter(({ scene }) => scene === creature.scene) : [];
    const companion = foes.find((foe) => movers.some(({ id }) => id === foe.id));
    if (
      creature &&
      companion &&
      !foes.some((foe) => allows(brawler, mutualSeparation(action, creature, foe)))
    )
      putBeside(action, creature, companion);
  }
}

export function afterReplacements(action: ActionContext, moved: Replacements): void {
  const borne = action
    .affected()
    .flatMap(({ actorState }) => (actorState.frozen ? [] : actorState.conditions));
  for (const { lifted, saving } of borne) {
    if (lifted) lifted.token = moved.get(lifted.token) ?? lifted.token;
    if (saving) saving.by = moved.get(saving.by) ?? saving.by;
  }
  const holds = borne.flatMap((conditions) => conditions.holds);
  const wentTogether = holds.filter(({ holder, target }) => moved.has(holder) && moved.has(target));
  for (const hold of holds)
    Object.assign(hold, {
      holder: moved.get(hold.holder) ?? hold.holder,
      target: moved.get(hold.target) ?? hold.target,
    });
  for (const hold of wentTogether) closeUp(action, hold, { landed: true });
  for (const leader of [...moved.values()].flatMap((id) => action.creature(id) ?? []))
    afterVanishing(action, leader, () => false);
  for (const brawl of action.brawls) followBrawl(action, brawl, moved);
}

/** A copy of plain data, with the id `from` replaced by `to` wherever it is a value. */
export function renamed<Data>(data: Data, from: string, to: string): Data {
  return JSON.parse(JSON.stringify(data, (_key, value: unknown) => (value === from ? to : value))) as Data;
}

/** Puts a token in the place of the unplaced creature `from`, in every hold, brawl, offer and open save. */
export function afterPlacing(action: ActionContext, from: string, token: Creature): void {
  for (const { actorState } of action.affected())
    if (!actorState.frozen) actorState.conditions = renamed(actorState.conditions, from, token.id);
  action.brawls = renamed(action.brawls, from, token.id);
  for (const brawl of action.brawls)
    if (brawl.brawlers.some(({ id }) => id === token.id)) brawl.scene ||= token.scene;
  action.offers = renamed(action.offers, from, token.id);
  for (const offer of action.offers) if (offer.creature === token.id) offer.scene = token.scene;
}
