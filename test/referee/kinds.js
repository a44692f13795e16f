/** One example of every kind of action: what leads up to it, and the action itself. */

import { api, done, FIGHTER, look, OGRE, stage, THIEF } from "../support/fight.js";

const KNIVES = { name: "Knife", damage: "1d4", small: true, equipped: true, quantity: 3 };

export const TRIO = { fighter: FIGHTER, ogre: OGRE, thief: { ...THIEF, at: [6, 6], weapons: [KNIVES] } };

/** The fighter and the thief are linked, and the ogre is not. */
export async function stageTrio(gm) {
  const tokens = await stage(gm, TRIO);
  const items = {};
  for (const key of Object.keys(TRIO)) Object.assign(items, (await look(gm, tokens[key])).items);
  return { ...tokens, ...items };
}

/** Makes a call that is given as a list: the API's name for it, then its arguments. */
export function call(page, [path, ...args]) {
  return path.split(".").reduce((owner, name) => owner[name], api(page))(...args);
}

/** Makes each call, and returns their action ids. */
export async function play(page, calls) {
  const ids = [];
  for (const each of calls) ids.push((await done(call(page, each))).actionId);
  return ids;
}

/** Each is a list of calls. The last is the action, and the others prepare it. */
export function kinds({ fighter, ogre, thief, scene, Club, Dagger, Knife, Sword }) {
  const hold = (cp) => ["gm.setControl", fighter, ogre, cp];
  const brawl = (points, foe = ogre) => [
    ["brawl", fighter, foe, { surprise: true, holding: [], dice: [10, 10, 1] }],
    ["gm.setPoints", fighter, points],
  ];
  const buy = (purchase, dice, foe) => [...brawl(20, foe), ["spend", fighter, purchase, { dice }]];
  const counter = [hold(6), ["breakFree", ogre, fighter, { dice: [19, 9] }]];
  const choke = ["gm.lock", fighter, ogre, "neck"];
  const dying = ["gm.setTimer", ogre, "dying", 1];
  const ogreHoldsThief = ["gm.setControl", ogre, thief, 3];
  return {
    grapple: [["grapple", fighter, ogre, { dice: [19, 4] }]],
    groupGrapple: [["grapple", [fighter, thief], ogre, { times: 2, dice: [19, 4, 2, 19, 1, 19, 2] }]],
    playFor: [hold(3), ogreHoldsThief, ["gm.playFor", [ogre, fighter], { dice: [19, 2, 19, 3] }]],
    grabBack: [hold(3), ["grapple", ogre, fighter, { dice: [19, 4] }]],
    breakFree: counter,
    switchCounter: [...counter, ["switchCounter", ogre]],
    injure: [hold(25), ["injure", fighter, ogre, { dice: [19] }]],
    injureToDeath: [hold(60), ogreHoldsThief, choke, ["injure", fighter, ogre, { dice: [19] }]],
    injureCharacter: [
      ["gm.setControl", ogre, thief, 30],
      ["injure", ogre, thief, { dice: [19] }],
    ],
    throw: [hold(12), ogreHoldsThief, ["throw", fighter, ogre, { dice: [19, 3, 2] }]],
    grabItem: [hold(12), ["grabItem", fighter, ogre, { item: Club, dice: [19] }]],
    letGo: [hold(3), ["letGo", fighter, ogre]],
    drag: [hold(12), ["drag", fighter, ogre, true]],
    brawl: [["brawl", fighter, [ogre, thief], { limbs: 3, dice: [19, 9, 19, 3] }]],
    join: [...brawl(1), ["join", thief, fighter]],
    exchange: [choke, ["exchange", fighter], ["gm.setPoints", fighter, 0], ["exchange", fighter]],
    pass: [...brawl(3), ["pass", fighter]],
    shove: [...brawl(3), choke, ["spend", fighter, { move: "shove" }]],
    pummel: buy({ move: "pummel", points: 19 }),
    shank: [...brawl(4), ["gm.setHands", fighter, [Dagger]], ["spend", fighter, { move: "shank" }]],
    disarm: buy({ move: "disarm", item: Club }),
    disarmStack: buy({ move: "disarm", item: Knife }, [], thief),
    keep: buy({ move: "disarm", item: Club, keep: true }),
    keepStack: buy({ move: "disarm", item: Knife, keep: true }, [], thief),
    draw: buy({ move: "draw", item: Dagger }),
    lock: buy({ move: "lock", limb: "neck" }),
    hurl: buy({ move: "throw" }, [11]),
    finisherSaved: buy({ move: "finisher" }, [20]),
    finisherFailed: buy({ move: "finisher" }, [1]),
    save: [...buy({ move: "finisher", ask: true }), ["save", ogre, { dice: [1] }]],
    drop: [["drop", fighter, Sword]],
    pickUpOwn: [
      ["drop", thief, Knife],
      ["pickUp", thief, Knife],
    ],
    pickUpOther: [
      ["drop", fighter, Sword],
      ["pickUp", ogre, Sword],
    ],
    releaseLock: [choke, ["releaseLock", fighter, ogre, "neck"]],
    acceptTapOut: [hold(3), choke, ["tapOut", ogre], ["acceptTapOut", fighter, ogre]],
    ruleStunt: [
      ...brawl(6),
      ogreHoldsThief,
      ["stunt", fighter, ogre, { text: "A chair", offer: 4 }],
      ["gm.ruleStunt", fighter, { effects: { damage: 3, prone: true, frees: true, push: 10, ejects: true } }],
    ],
    setControl: [hold(3), hold(9)],
    setPoints: brawl(3),
    setNonlethal: [
      ["gm.setNonlethal", thief, 12],
      ["gm.setNonlethal", thief, 2],
    ],
    setProfile: [hold(9), ["gm.setProfile", ogre, { hp: { value: 5, max: 8 }, limbs: 4 }]],
    setBaseProfile: [["gm.setProfile", ogre, { reach: 10 }, { base: true }]],
    gmLock: [choke],
    unlock: [choke, ["gm.unlock", fighter, ogre, "neck"]],
    release: [hold(3), ogreHoldsThief, choke, ["gm.release", ogre]],
    endBrawl: [choke, ["gm.endBrawl", ogre]],
    setTimer: [ogreHoldsThief, ["gm.setTimer", ogre, "stunned", 2]],
    setHands: [...brawl(1), ["gm.setHands", fighter, [Sword, Dagger]]],
    nextRound: [choke, ["gm.setTimer", ogre, "suffocating", 1], ["gm.nextRound", scene, { force: true }]],
    confirmDeath: [dying, ["gm.settleDeath", ogre, true]],
    spare: [dying, ["gm.settleDeath", ogre, false]],
    seize: [["gm.seize", ogre, fighter, { dice: [4] }]],
    swallow: [
      ["gm.setProfile", ogre, { swallow: "1d6" }],
      ogreHoldsThief,
      hold(2),
      ["gm.setControl", ogre, fighter, 12],
      ["gm.setControl", thief, fighter, 1],
      ["swallow", ogre, fighter, { dice: [20] }],
    ],
    spitOut: [
      ["gm.setControl", ogre, fighter, 12],
      ["swallow", ogre, fighter, { dice: [20], force: true }],
      ["letGo", ogre, fighter],
    ],
    tieUp: [hold(20), ["tieUp", fighter, ogre, { gag: true }]],
    untie: [hold(20), ["tieUp", fighter, ogre, { gag: true }], ["untie", thief, ogre]],
    carry: [
      ["gm.setNonlethal", thief, 12],
      ["carry", fighter, thief],
    ],
    restrain: [hold(3), ["gm.restrain", [ogre, thief], { kind: "net" }]],
    unrestrain: [["gm.restrain", ogre, { kind: "manacles" }], hold(3), ["gm.unrestrain", ogre]],
    endFights: [hold(3), choke, ["gm.setNonlethal", thief, 12], ["carry", fighter, thief], ["gm.endFights"]],
    clearAll: [
      hold(12),
      ["throw", fighter, ogre, { dice: [19, 3, 2] }],
      ["gm.setNonlethal", ogre, 19],
      ["drop", fighter, Sword],
      ["gm.settleDeath", thief, true, { force: true }],
      ["gm.clearAll"],
    ],
  };
}

export const KINDS = Object.keys(kinds({}));

/** Those at which a system adds statuses of its own. */
export const HARMFUL = ["injureToDeath", "injureCharacter", "pummel", "confirmDeath"];
