/** A GM's rulings on many fights at once: those of a scene, of a combat or of the world. */

import { creaturesIn, MAX_BRAWLERS, seatOf, withdraw } from "../../brawl/brawl";
import { rollOverdueSave } from "../../brawl/save";
import { beginRound } from "../../brawl/schedule";
import { CONDITION_IDS, endConditions, takeOff, TIMED_CONDITIONS } from "../../conditions/conditions";
import type { Hold } from "../../conditions/values";
import { kindOfHold } from "../../control/hold-kinds";
import { holdsOf } from "../../control/holds";
import { comeOut } from "../../control/swallowing";
import type { ActionContext, FightState } from "../../fight-state";
import { canMeet } from "../../geometry/placed";
import { lapse, offersConcerning } from "../../offers/offers";
import { say } from "../../phrases";
import type { Brawl, Creature } from "../../records";
import { rule } from "../../refusal";
import { freeFromAll } from "../../settle";
import { brawlRound, passesByHand } from "../../time/clocks";
import { countRound, runOut, tellTimers } from "../../time/rounds";
import { roundFor } from "../../time/turns";
import * as arg from "../args";
import { defineMove } from "../define";

interface Clearing {
  /**
   * Clears fights on every scene. Otherwise only the scene that each creature stands on is cleared, because a
   * linked actor may also be fighting on another scene.
   */
  everywhere?: boolean;
  /** Also clears what outlasts a fight: carrying, restraints, nonlethal damage and the like. */
  lasting?: boolean;
  /** The scene that is being cleared, which a creature without a token counts as standing on. */
  scene?: string;
}

function sceneOf(fight: FightState, { holder, target }: Hold): string | undefined {
  const victim = fight.creature(target);
  return victim && (victim.scene || (fight.creature(holder)?.scene ?? ""));
}

/** Whether a brawl or an offer is on the scene, as one that has no scene always is. With no `scene`, everything is. */
function isOn(scene: string | undefined): (entry: { scene: string }) => boolean {
  return (entry) => !entry.scene || entry.scene === (scene ?? entry.scene);
}

/** The scenes on which the creature's actor is in a hold or a brawl. */
function scenesOf(fight: FightState, creature: Creature): string[] {
  const holds = holdsOf(fight, creature);
  return [...holds.map((hold) => sceneOf(fight, hold)), seatOf(fight, creature)?.brawl.scene].flatMap(
    (scene) => scene ?? [],
  );
}

/** Whether the creature's actor is fighting only on another scene, or without a token in another scene's combat. */
function fightsElsewhere(fight: FightState, creature: Creature, scene: string): boolean {
  if (!creature.scene && !passesByHand(fight, scene, roundFor(fight, creature))) return true;
  const scenes = scenesOf(fight, creature);
  return scenes.length > 0 && !scenes.some((each) => !each || each === scene);
}

function nextRoundButton(_fight: FightState, args: { scene: string }): { args: { scene: string } } {
  return { args };
}

export const nextRound = defineMove({
  id: "nextRound",
  gm: true,
  args: { scene: arg.sceneOrViewed },
  call: ["scene"],
  card: "plain",
  position: 10,
  check: (fight, { scene }) => rule(fight, !fight.combatOn(scene), "inCombat"),

  async play(action, { scene }) {
    action.tell("nextRound");
    for (const brawl of action.brawls)
      if (isOn(scene)(brawl) && passesByHand(action, scene, brawlRound(action, brawl)))
        beginRound(action, brawl);
    for (const creature of action.affectedOn(scene)) {
      if (fightsElsewhere(action, creature, scene)) continue;
      await countRound(action, creature);
      tellTimers(action, creature);
    }
    // An offer that has no scene may belong to a combat elsewhere, and then lapses with that combat's round.
    lapse(
      action,
      action.offers.filter((offer) => offer.scene === scene || (!offer.scene && !offer.clock)),
    );
  },

  buttons: { gmTimers: nextRoundButton, gmScene: nextRoundButton },
});

/** Removes the conditions that end with a fight or, with `lasting`, every condition but `dead`. */
function wipeConditions(action: ActionContext, creature: Creature, lasting = false): void {
  const { conditions } = creature.actorState;
  if (lasting && conditions.swallowed) comeOut(action, creature);
  if (lasting)
    takeOff(
      conditions,
      CONDITION_IDS.filter((id) => id !== "dead"),
    );
  else endConditions(conditions, "combatEnd");
  // No further round will count down the remaining timers, such as dying, so those timers run out now.
  for (const id of TIMED_CONDITIONS) {
    const timer = conditions[id];
    if (!timer?.rounds) continue;
    timer.rounds = 0;
    runOut(action, creature, id);
  }
}

/**
 * Clears a creature's holds, dropped items and offers, and returns whether the creature is left in no fight.
 * A creature that still fights on another scene keeps its conditions.
 */
function wipe(action: ActionContext, creature: Creature, how: Clearing): boolean {
  const { everywhere, lasting } = how;
  const { id, actorState } = creature;
  const here = { scene: creature.scene || (how.scene ?? "") };
  const isHere = (scene = ""): boolean => everywhere === true || canMeet(here, { scene });
  for (const hold of holdsOf(action, creature)) {
    const victim = action.creature(hold.target)?.actorState;
    if (
      victim &&
      !victim.frozen &&
      isHere(sceneOf(action, hold)) &&
      (lasting ?? !kindOfHold(action, hold).peaceful)
    )
      victim.conditions.holds = victim.conditions.holds.filter((other) => other !== hold);
  }
  for (const item of actorState.fallen)
    if (isHere(item.scene)) action.cause({ kind: "return", creature: id, item: item.id });
  actorState.fallen = actorState.fallen.filter(({ scene }) => !isHere(scene));
  lapse(
    action,
    offersConcerning(action, [creature]).filter(({ scene }) => isHere(scene)),
  );
  const free = scenesOf(action, creature).every((scene) => isHere(scene));
  if (free) wipeConditions(action, creature, lasting);
  return free;
}

async function clear(
  action: ActionContext,
  creatures: Creature[],
  brawls: Brawl[],
  how: Clearing,
): Promise<void> {
  action.tell(how.lasting ? "cleared" : "fightsEnd");
  action.brawls = action.brawls.filter((brawl) => !brawls.includes(brawl));
  const writable = creatures.filter(({ actorState }) => !actorState.frozen);
  if (!how.lasting) for (const creature of writable) await rollOverdueSave(action, creature);
  for (const creature of writable.filter((each) => wipe(action, each, how))) {
    if (how.lasting) freeFromAll(action, creature);
    else withdraw(action, creature);
  }
}

/** Whether ending the fights would change anything for this creature. */
export function isFighting(fight: FightState, creature: Creature): boolean {
  const { conditions, fallen } = creature.actorState;
  return (
    holdsOf(fight, creature).some((hold) => !kindOfHold(fight, hold).peaceful) ||
    TIMED_CONDITIONS.some((id) => conditions[id]?.rounds) ||
    conditions.saving !== null ||
    fallen.length > 0 ||
    seatOf(fight, creature) !== undefined
  );
}

/**
 * Ends the fights on a scene, or on every scene if none is given. Prisoners stay tied up, and knocked-out
 * creatures stay down.
 */
export const endFights = defineMove({
  id: "endFights",
  gm: true,
  args: { scene: arg.optional(arg.scene) },
  call: [],
  card: "plain",
  icon: "release",
  position: 20,

  play(action, { scene }) {
    const isThere = isOn(scene);
    lapse(action, action.offers.filter(isThere));
    return clear(action, action.affectedOn(scene), action.brawls.filter(isThere), {
      everywhere: scene === undefined,
      scene,
    });
  },

  buttons: { gmClearing: (_fight, args) => ({ args: args.scene ? args : {}, timeless: true }) },
});

export const clearAll = defineMove({
  id: "clearAll",
  gm: true,
  args: { scene: arg.optional(arg.scene) },
  call: [],
  card: "plain",
  position: 30,

  play(action, { scene }) {
    const isThere = isOn(scene);
    const creatures = action.affectedOn(scene, true);
    for (const { id } of creatures) {
      action.cause({ kind: "disown", creature: id });
      // Without its `ticked` flag, a disarmed NPC's packed weapons count as ready again. So the flag is
      // removed only when every scene is cleared.
      if (scene === undefined) action.cause({ kind: "forgetTicks", creature: id });
    }
    lapse(action, action.offers.filter(isThere));
    return clear(action, creatures, action.brawls.filter(isThere), {
      everywhere: scene === undefined,
      lasting: true,
      scene,
    });
  },

  buttons: {
    gmClearing: (_fight, args) => [
      ...(args.scene ? [{ args, face: "clearScene" as const, confirm: say("Prompt.clearScene") }] : []),
      { args: {}, confirm: say("Prompt.clearAll") },
    ],
  },
});

/**
 * The form of `endFights` that is offered when a combat ends. This ruling covers the given creatures and
 * everyone who shares a brawl with them, and skips creatures that no longer exist.
 */
export const clearFights = defineMove({
  id: "clearFights",
  gm: true,
  args: { creatures: arg.listOf(arg.text, 0, MAX_BRAWLERS * 10) },
  card: "plain",

  play(action, { creatures: ids }) {
    const named = ids.flatMap((id) => action.creature(id) ?? []);
    const brawls = action.brawls.filter((brawl) =>
      named.some((creature) => canMeet(creature, brawl) && seatOf(action, creature)?.brawl === brawl),
    );
    return clear(action, [...named, ...brawls.flatMap((brawl) => creaturesIn(action, brawl))], brawls, {});
  },
});
