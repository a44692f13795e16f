/** What a GM can set directly. None of these asks whether the rules would allow it. */

import * as brawls from "./brawl/brawl";
import { checkHands, emptyHand, inHand } from "./brawl/hands";
import { imagine, seatAll } from "./brawl/lineup";
import { applyLock, canBeLocked, type Locking } from "./brawl/locks";
import * as holds from "./control/holds";
import { canAct, canBeSeized, isImmune, noMarks, type Creature } from "./creatures/creature";
import { equip, knownGear } from "./creatures/gear";
import { inflict } from "./creatures/harm";
import { each, need, rule } from "./refusal";
import type { Bout, Move } from "./ring";
import { beginRound, countRound, runOut } from "./rounds";
import * as settling from "./settle";
import { startTimer } from "./timers";
import type { TimedCondition } from "./vocabulary";

interface One {
  creature: Creature;
}

export const setControl: Move<holds.Pair & { cp: number }> = {
  // An incapacitated holder would lose the CP at once, so say so rather than seem to obey.
  check: (ring, { creature, cp }) => (cp ? canAct({ ...ring, force: false }, creature) : undefined),

  play(bout, { creature, target, cp }) {
    holds.setControl(bout, creature, target, cp);
    bout.tell("setControl", { creature, target, cp });
    holds.tellTier(bout, target);
  },
};

export const setPoints: Move<One & { points: number }> = {
  check: (ring, { creature }) => brawls.isBrawling(ring, creature),

  play(bout, { creature, points }) {
    const { brawl, brawler } = brawls.knownSeat(bout, creature);
    if (brawl.winner !== brawler.id) Object.assign(brawl, { winner: brawler.id, shanks: 0, asked: null });
    brawl.points = points;
    bout.tell("setPoints", { creature, points });
  },
};

export const setNonlethal: Move<One & { amount: number }> = {
  check: () => undefined,

  play(bout, { creature, amount }) {
    creature.body.marks.nonlethal = amount;
    bout.tell("setNonlethal", { creature, amount });
  },
};

/** Locks live in a brawl, so two creatures that are in none are put in one. */
export const lock: Move<Locking> = {
  check(ring, { creature, target, limb, item }) {
    const seated = brawls.seatOf(ring, creature) ?? brawls.seatOf(ring, target);
    if (!seated) {
      return (
        each([creature, target], (one) => canAct({ ...ring, force: false }, one)) ??
        canBeSeized(ring, target) ??
        canBeLocked(imagine(ring, { closers: [creature], defenders: [target] }), target, limb, item)
      );
    }
    return (
      need(brawls.areFoes(ring, creature, target), "notFoe", { creature, target }) ??
      canBeLocked(ring, target, limb, item)
    );
  },

  play(bout, args) {
    const { creature, target } = args;
    if (!brawls.seatOf(bout, creature)) {
      brawls.newBrawl(bout, target.scene, seatAll({ closers: [creature], defenders: [target] }));
    }
    applyLock(bout, args);
  },
};

export const release: Move<One> = {
  check: () => undefined,

  play(bout, { creature }) {
    bout.tell("released", { creature });
    settling.release(bout, creature);
    Object.assign(creature.body.marks, { stunned: null, suffocating: null });
  },
};

export const endBrawl: Move<One> = {
  check: (ring, { creature }) => brawls.isBrawling(ring, creature),
  play: (bout, { creature }) => brawls.endBrawl(bout, brawls.knownSeat(bout, creature).brawl),
};

/** The fights on one scene, or everywhere. */
export interface Scope {
  creatures: Creature[];
  brawls: brawls.Brawl[];
}

export const nextRound: Move<Scope & { inCombat: boolean }> = {
  check: (ring, { inCombat }) => rule(ring, !inCombat, "inCombat"),

  play(bout, scope) {
    bout.tell("nextRound");
    for (const brawl of scope.brawls) beginRound(bout, brawl);
    for (const creature of scope.creatures) countRound(bout, creature);
  },
};

/** Zero takes a stun or a choke off, and brings a death to the GM now. */
export const setTimer: Move<One & { condition: TimedCondition; rounds: number }> = {
  check: (ring, { creature, condition, rounds }) =>
    rule(ring, !rounds || condition === "dying" || !isImmune(creature, condition), "immuneTo", {
      creature,
      condition,
    }),

  play(bout, { creature, condition, rounds }) {
    const running = creature.body.marks[condition];
    bout.tell("setTimer", { creature, condition, rounds });
    if (rounds || (running && condition === "dying")) startTimer(bout, creature, condition, rounds);
    else creature.body.marks[condition] = null;
    if (!rounds && running && condition === "dying") runOut(bout, creature, condition);
  },
};

export const setHands: Move<One & { items: string[] }> = {
  check: (ring, { creature, items }) =>
    brawls.isBrawling(ring, creature) ?? checkHands(ring, creature, items),

  play(bout, { creature, items }) {
    for (const item of inHand(bout, creature)) if (!items.includes(item)) emptyHand(bout, creature, item);
    brawls.knownSeat(bout, creature).brawler.hands = [...new Set(items)];
    equip(bout, creature, items);
    const names = items.map((item) => knownGear(creature, item).name).join(", ");
    bout.tell(items.length ? "setHands" : "emptyHands", { creature, items: names });
  },
};

export const settleDeath: Move<One & { dies: boolean }> = {
  check: (ring, { creature }) => rule(ring, creature.body.marks.dying, "notDying", { creature }),

  play(bout, { creature, dies }) {
    const { marks, profile } = creature.body;
    marks.dying = null;
    if (!dies) bout.tell("spared", { target: creature });
    inflict(bout, creature, dies ? "dead" : "unconscious");
    if (!dies) return;
    if (profile.hp.value > 0) bout.cause({ kind: "hp", creature: creature.id, value: 0 });
    profile.hp.value = 0;
    bout.cause({ kind: "defeat", creature: creature.id });
  },
};

/** The dead stay dead, and what lay on the ground is simply back with its owner. */
function wipe(bout: Bout, creature: Creature, lasting: boolean): void {
  const { id, body } = creature;
  const { prone, unconscious, dying, dead } = body.marks;
  for (const { holder, target } of holds.holdsBy(bout, creature)) {
    const victim = bout.creature(target);
    if (holder === id && victim && !victim.body.frozen) holds.setControl(bout, creature, victim, 0);
  }
  body.marks = { ...noMarks(), dead, ...(!lasting && { prone, unconscious, dying }) };
  // No round will come to count a death down, so it goes to the GM now.
  if (body.marks.dying?.rounds) {
    body.marks.dying.rounds = 0;
    runOut(bout, creature, "dying");
  }
  for (const item of body.fallen) bout.cause({ kind: "forget", creature: id, item: item.id });
  body.fallen = [];
}

/** `lasting` also lifts what would otherwise stay until someone removes it. */
export const clear: Move<Scope & { lasting: boolean }> = {
  check: () => undefined,

  play(bout, scope) {
    bout.tell("cleared");
    bout.brawls = bout.brawls.filter((brawl) => !scope.brawls.includes(brawl));
    for (const creature of scope.creatures) wipe(bout, creature, scope.lasting);
    for (const creature of scope.creatures) settling.release(bout, creature);
  },
};
