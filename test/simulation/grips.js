/** A snake squeezes a troll, a toad swallows, a porter carries, and a prisoner tears at a web. All are in one combat. */
import { api, done, stage } from "../support/fight.js";
import { beginCombat, BRUTE, HERO, START } from "./cast.js";
import { allWasReversed, lagOf, marked, squeezesOf, standing, stored, total } from "./ledger.js";
import { ask, known, nextRound, restore, rule, undo, walk } from "./play.js";

const CAST = {
  snake: { ...BRUTE, name: "Snake", at: [1, 1] },
  troll: { ...BRUTE, name: "Troll", at: [2, 1] },
  toad: { ...HERO, name: "Toad", at: [1, 3] },
  morsel: { ...BRUTE, name: "Morsel", at: [1, 4] },
  porter: { ...HERO, name: "Porter", at: [1, 7] },
  captive: { ...BRUTE, name: "Captive", at: [1, 8] },
  prisoner: { ...HERO, name: "Prisoner", at: [1, 10], hp: 20 },
  jailer: { ...HERO, name: "Jailer", at: [2, 10] },
};

const swallow = (run, seat) => ask(run, seat, "swallow", ["toad", "morsel"]);
const tear = (run, seat) => ask(run, seat, "breakFree", ["prisoner", "web"]);

export const grips = {
  name: "grips",

  async stage(gm) {
    const cast = await stage(gm, CAST);
    const { gm: rulings, carry, status } = api(gm);
    const combat = await beginCombat(gm, cast.scene, cast.jailer);
    await done(rulings.setProfile(cast.snake, { squeeze: "1d4" }));
    await done(rulings.setProfile(cast.troll, { hp: { value: START.hp } }));
    await done(rulings.setProfile(cast.toad, { swallow: "1d4" }));
    await done(rulings.setControl(cast.snake, cast.troll, START.cp));
    await done(rulings.setControl(cast.toad, cast.morsel, START.cp));
    await done(carry(cast.porter, cast.captive));
    await done(rulings.restrain(cast.prisoner, { kind: "web", cp: START.cp }));
    return { ...cast, combat, web: (await status(cast.prisoner)).control.restraints[0].id };
  },

  async open(run) {
    if (run.chance.maybe(0.4)) await swallow(run, run.alice);
  },

  moves: [
    [5, nextRound],
    [2, (run) => rule(run, "seize", ["snake", "troll"])],
    [2, (run) => rule(run, "restrain", ["prisoner"], { kind: "net" })],
    [2, tear],
    [1, (run, seat) => ask(run, seat, "tieUp", ["jailer", "prisoner"], { gag: true })],
    [3, swallow],
    [1, (run, seat) => ask(run, seat, "letGo", ["toad", "morsel"])],
    [3, (run) => walk(run, "toad")],
    [1, (run) => walk(run, "porter")],
    [2, undo],
    [1, restore],
  ],

  /** A round whose upkeep failed is made up for in the next. */
  async close(run) {
    await tear(run, run.alice);
    await run.clock.sleep(30_000);
    nextRound(run);
  },

  *figures(run, records) {
    const { cast, meddled } = run;
    yield [
      "the CP on the troll",
      marked(run, "troll", "holds")?.[0].cp,
      START.cp + total(records, "gain", "cp"),
      ["troll", "ActiveEffect"],
    ];

    yield squeezesOf(run, records);

    const { acted } = run.table.stored.combats[0].flags.clinch ?? {};
    const hasActed = Object.keys(acted?.rounds ?? {}).some((key) =>
      key.endsWith(stored(run, "snake").token._id),
    );
    if (hasActed && allWasReversed(run, records, "snake"))
      yield [
        "whether the snake has acted",
        true,
        standing(records).some(({ name }) => name === "seize"),
        ["snake", "Combat"],
      ];

    const [web, ...others] = marked(run, "prisoner", "restraints") ?? [];
    yield ["the web's CP", web?.cp, START.cp - total(records, "frays", "cp"), ["prisoner", "ActiveEffect"]];
    yield [
      "the other restraints",
      others.length,
      total(records, "restrained") + total(records, "tieUp"),
      ["prisoner", "ActiveEffect"],
    ];

    const [hold] = marked(run, "morsel", "holds") ?? [];
    const isInside = hold?.kind === "swallowed";
    yield [
      "whether the morsel is marked as swallowed",
      Boolean(marked(run, "morsel", "swallowed")),
      isInside,
      ["morsel", "ActiveEffect"],
    ];
    if (hold)
      yield [
        "whether the morsel is swallowed",
        isInside,
        total(records, "swallowed") > 0,
        ["morsel", "ActiveEffect"],
      ];
    if (isInside) yield lagOf(run, "morsel", "toad");
    yield lagOf(run, "captive", "porter");

    const hp = (name) => stored(run, name).actor.system.hp.value;
    const lost = (name) => total(records, "damage", "amount", cast[name]);
    const trollHp = START.hp + meddled.hp - lost("troll");
    if (allWasReversed(run, records, "troll"))
      yield ["the troll's HP", known(run, hp("troll")), known(run, trollHp), ["troll", "Actor"]];
    if (allWasReversed(run, records, "morsel"))
      yield ["the morsel's HP", hp("morsel"), BRUTE.hp - lost("morsel"), ["morsel", "Actor"]];
  },
};
