/** Four fights that share no creature, so that what each action leaves behind can be added up. */
import { api, brawlWith, done, look, stage } from "../support/fight.js";
import { beginCombat, BRUTE, HERO, START } from "./cast.js";
import { allWasReversed, lagOf, linesOf, marked, standing, stored, sum, total } from "./ledger.js";
import { ask, HUNDRED, known, nextRound, restore, standingRequests, undo, walk } from "./play.js";

const KNIVES = { name: "Knife", damage: "1d4", small: true, equipped: true, quantity: START.knives };

const CAST = {
  boxer: { ...HERO, name: "Boxer", at: [1, 1] },
  ogre: { ...BRUTE, name: "Ogre", at: [2, 1] },
  thief: { ...HERO, name: "Thief", at: [1, 4] },
  troll: { ...BRUTE, name: "Troll", at: [2, 4], weapons: [KNIVES] },
  porter: { ...HERO, name: "Porter", at: [1, 7] },
  captive: { ...BRUTE, name: "Captive", at: [1, 8] },
};
/** These are in a combat, which would end the boxer's spending if it were on his scene. */
const IN_COMBAT = { orc: { ...BRUTE, name: "Orc" }, gnoll: { ...BRUTE, name: "Gnoll" } };

const PAIR = ["thief", "troll"];

export const duels = {
  name: "duels",

  async stage(gm) {
    const cast = { ...(await stage(gm, CAST)), ...(await stage(gm, IN_COMBAT)) };
    const clinch = api(gm);
    await brawlWith(gm, cast.boxer, cast.ogre, START.points);
    await done(clinch.gm.setProfile(cast.troll, { hp: { value: START.hp } }));
    await done(clinch.gm.setControl(cast.thief, cast.troll, START.cp));
    await done(clinch.gm.setControl(cast.porter, cast.captive, START.cp));
    await done(clinch.drag(cast.porter, cast.captive, true));
    const combat = await beginCombat(gm, cast.scene, cast.orc);
    await brawlWith(gm, cast.orc, cast.gnoll, 1);
    return { ...cast, combat, knife: (await look(gm, cast.troll)).items.Knife };
  },

  /** Each with its weight. */
  moves: [
    [
      4,
      (run, seat) => ask(run, seat, "spend", ["boxer", { move: "pummel", points: run.chance.between(1, 9) }]),
    ],
    [2, (run, seat) => ask(run, seat, "grapple", PAIR)],
    [3, (run, seat) => ask(run, seat, "injure", PAIR, { cp: 2 * run.chance.between(1, 9) })],
    [3, (run, seat) => ask(run, seat, "grabItem", PAIR, { item: run.cast.knife })],
    [2, undo],
    [1, restore],
    [3, (run) => walk(run, "porter")],
    [1, nextRound],
  ],

  close: (run) => ask(run, run.alice, "grapple", PAIR),

  /** Each figure is its name, what the world has, what the cards say, and the documents that it is read from. */
  *figures(run, records) {
    const { cast, meddled } = run;
    const pummelled = sum(standingRequests(run, records, "spend").map(({ args }) => args[1].points));
    const brawl = run.table.stored.scenes[0].flags.clinch.brawls.find(({ winner }) => winner === cast.boxer);
    yield [
      "the ogre's nonlethal damage",
      marked(run, "ogre", "nonlethal") ?? 0,
      pummelled,
      ["ogre", "ActiveEffect"],
    ];
    yield ["the boxer's points", brawl?.points, START.points - pummelled, ["boxer", "Scene"]];
    const cp = START.cp + total(records, "gain", "cp") - total(records, "pays", "cp");
    yield ["the CP on the troll", marked(run, "troll", "holds")?.[0].cp, cp, ["troll", "ActiveEffect"]];
    const rounds = linesOf(standing(records), "due").map(({ data }) => data.round);
    yield ["the rounds in which an exchange came due", new Set(rounds).size, rounds.length, ["orc", "Scene"]];
    yield lagOf(run, "captive", "porter");
    if (!allWasReversed(run, records, "troll")) return;

    const [thief, troll] = PAIR.map((name) => stored(run, name).actor);
    const knives = (actor) => sum(actor.items.map(({ system }) => system.quantity.value));
    const hp = START.hp + meddled.hp - total(records, "damage", "amount");
    yield ["the troll's HP", known(run, troll.system.hp.value), known(run, hp), ["troll", "Actor"]];
    yield [
      "all the knives",
      known(run, knives(troll) + knives(thief)),
      known(run, START.knives + meddled.knives),
      ["troll", "Item"],
      ["thief", "Item"],
    ];
    yield ["the thief's knives", knives(thief) % HUNDRED, total(records, "takes"), ["thief", "Item"]];
  },
};
