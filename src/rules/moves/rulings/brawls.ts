/** The GM's rulings on brawls. */

import { areFoes, finishBrawl, isBrawling, knownSeat, newBrawl, seatOf } from "../../brawl/brawl";
import { checkHands, emptyHand, inHand } from "../../brawl/hands";
import { imagine, seatAll } from "../../brawl/lineup";
import { applyLock, canBeLocked } from "../../brawl/locks";
import { mayAct } from "../../creatures/acting";
import { canBeSeized } from "../../creatures/creature";
import { equip, knownGear } from "../../creatures/gear";
import { each, need, unforced } from "../../refusal";
import * as arg from "../args";
import { releaseLock } from "../brawl/release-lock";
import { defineMove } from "../define";

export const setPoints = defineMove({
  id: "setPoints",
  gm: true,
  args: { creature: arg.acting, points: arg.atLeast(0, "Field.points") },
  call: ["creature", "points"],
  card: "brawl",

  check: (fight, { creature }) => isBrawling(fight, creature),

  play(action, { creature, points }) {
    const { brawl, brawler } = knownSeat(action, creature);
    if (brawl.winner !== brawler.id) Object.assign(brawl, { winner: brawler.id, shanks: 0, asked: null });
    brawl.points = points;
    action.tell("setPoints", { creature, points });
  },
});

/** A lock exists only in a brawl, so this ruling starts a brawl if neither creature is in one. */
export const gmLock = defineMove({
  id: "lock",
  gm: true,
  args: { ...arg.pair, limb: arg.limb, item: arg.optional(arg.item) },
  call: ["creature", "target", "limb"],
  card: "brawl",

  check(fight, { creature, target, limb, item }) {
    const seated = seatOf(fight, creature) ?? seatOf(fight, target);
    if (!seated) {
      return (
        each([creature, target], (one) => mayAct(unforced(fight), one, "struggle", creature, target)) ??
        canBeSeized(fight, target) ??
        canBeLocked(imagine(fight, { closers: [creature], defenders: [target] }), target, limb, item)
      );
    }
    return (
      need(areFoes(fight, creature, target), "notFoe", { creature, target }) ??
      canBeLocked(fight, target, limb, item)
    );
  },

  play(action, args) {
    const { creature, target } = args;
    if (!seatOf(action, creature)) {
      newBrawl(action, seatAll({ closers: [creature], defenders: [target] }));
    }
    applyLock(action, args);
  },
});

export const unlock = defineMove({
  id: "unlock",
  gm: true,
  args: releaseLock.args,
  call: ["creature", "target", "limb"],
  card: "brawl",
  check: releaseLock.check,
  play: releaseLock.play,
});

export const setHands = defineMove({
  id: "setHands",
  gm: true,
  args: { creature: arg.acting, items: arg.items },
  call: ["creature", "items"],
  card: "brawl",

  check: (fight, { creature, items }) => isBrawling(fight, creature) ?? checkHands(fight, creature, items),

  play(action, { creature, items }) {
    for (const item of inHand(action, creature)) if (!items.includes(item)) emptyHand(action, creature, item);
    knownSeat(action, creature).brawler.hands = [...new Set(items)];
    equip(action, creature, items);
    const names = items.map((item) => knownGear(creature, item).name).join(", ");
    action.tell(items.length ? "setHands" : "emptyHands", { creature, items: names });
  },
});

export const endBrawl = defineMove({
  id: "endBrawl",
  gm: true,
  args: { creature: arg.acting },
  call: ["creature"],
  card: "brawl",
  serves: "anyone",
  icon: "release",

  check: (fight, { creature }) => isBrawling(fight, creature),
  play: (action, { creature }) => finishBrawl(action, knownSeat(action, creature).brawl),

  buttons: { gmBrawl: (_fight, args) => ({ args, timeless: true }) },
});
