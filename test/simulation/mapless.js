/**
 * Fights between actors that have no tokens. A boxer brawls with an ogre, a thief holds the ogre, and the ogre holds a
 * captive. Any of the first three may be given a token. A jester tries stunts on a dupe, whom a hidden lurker grabs,
 * and a snake squeezes a troll.
 */
import { api, done, setSetting } from "../support/fight.js";
import { emptyScene, enlist, itemsOf, settingValue, track } from "../support/unplaced.js";
import { BRUTE, HERO, START } from "./cast.js";
import {
  allWasReversed,
  had,
  linesOf,
  marksOf,
  selves,
  squeezesOf,
  standing,
  stored,
  sum,
  total,
} from "./ledger.js";
import { ask, known, nextRound, restore, rule, standingRequests, undo } from "./play.js";

const CAST = {
  boxer: { ...HERO, name: "Boxer" },
  ogre: { ...BRUTE, name: "Ogre", weapons: [{ name: "Club", damage: "1d4", equipped: true }] },
  thief: { ...HERO, name: "Thief" },
  captive: { ...BRUTE, name: "Captive" },
  jester: { ...HERO, name: "Jester" },
  dupe: { ...BRUTE, name: "Dupe" },
  lurker: { ...BRUTE, name: "Lurker", attack: 30 },
  snake: { ...BRUTE, name: "Snake" },
  troll: { ...BRUTE, name: "Troll" },
};
/** The ogre's token is unlinked, and the others are linked. */
const HEIRS = ["ogre", "boxer", "thief"];
/** The CP of each hold, which are too few to make its victim helpless. */
const GRIP = 1000;
const STUNT_PRICE = 2;

/** The brawls or the offers, wherever they are stored. */
function listed({ table }, list) {
  const places = [settingValue(table.stored, "unplaced"), table.stored.scenes[0].flags.clinch];
  return places.flatMap((place) => place?.[list] ?? []);
}

/** Each step is taken only if the world still needs it, so a later call carries on from one that failed. */
async function prepareBrawl(run) {
  if (!listed(run, "brawls").length)
    await ask(run, run.chance.pick(run.gms), "brawl", ["boxer", "ogre"], { surprise: true });
  const [brawl] = listed(run, "brawls");
  if (brawl && !brawl.points) await rule(run, "setPoints", ["boxer", START.points]);
}

async function buy(run, seat) {
  await prepareBrawl(run);
  await ask(run, seat, "spend", ["boxer", { move: "pummel", points: run.chance.between(1, 9) }]);
}

function tryStunt(run, seat) {
  return ask(run, seat, "stunt", ["jester", "dupe"], { text: "A pie", offer: STUNT_PRICE });
}

async function keepStunt(run, seat) {
  if (!listed(run, "offers").length) await tryStunt(run, seat);
  const label = `Pie ${run.requests.length}`;
  await rule(run, "ruleStunt", ["jester"], { attack: false, effects: { damage: 1 }, keep: true, label });
}

function lurk(run) {
  const move = holdsOn(run, "dupe", "lurker").length ? "letGo" : "grapple";
  return ask(run, run.chance.pick(run.gms), move, ["lurker", "dupe"]);
}

function giveToken(run) {
  const name = run.chance.pick(HEIRS, (each) => (each === "ogre" ? 4 : 1));
  if (selves(run, name).length > 1) return;
  run.note(`the ${name} is given a token`);
  const { scene, tokens } = run.cast;
  const data = [structuredClone(tokens[name])];
  const creation = { action: "create", documentName: "Token", parentUuid: `Scene.${scene}`, data };
  run.table.writeAsGm({ ...creation, options: { keepId: true } });
}

function holdsOn(run, victim, holder) {
  const ids = selves(run, holder).map((name) => run.cast[name]);
  return marksOf(run, victim, "holds")
    .flatMap(({ value }) => value)
    .filter((hold) => ids.includes(hold.holder));
}

/** The documents that a fight is read from: the creature's effects, the setting, and the scene of any token. */
function sourcesOf(name) {
  return [
    [name, "ActiveEffect"],
    [name, "Setting", "unplaced"],
    [name, "Scene"],
  ];
}

function* brawlFigures(run, records) {
  const pummelled = sum(standingRequests(run, records, "spend").map(({ args }) => args[1].points));
  const nonlethal = sum(marksOf(run, "ogre", "nonlethal").map(({ value }) => value));
  yield ["the ogre's nonlethal damage", nonlethal, pummelled, ...sourcesOf("ogre")];
  const brawls = listed(run, "brawls");
  yield ["the brawls", brawls.length, standingRequests(run, records, "brawl").length, ...sourcesOf("ogre")];
  const given = standingRequests(run, records, "gm.setPoints").length;
  if (brawls.length && given === 1 && allWasReversed(run, records, "boxer"))
    yield ["the boxer's points", brawls[0].points, START.points - pummelled, ...sourcesOf("boxer")];
}

function* stuntFigures(run, records) {
  const { stored: world } = run.table;
  const said = records.filter(({ name }) => ["stunt", "ruleStunt"].includes(name));
  const last = standing(said).at(-1);
  const open = listed(run, "offers").length;
  // Restoring an action from before the last ruling brings back the stunt that the action had closed.
  const mayReopen = said.some(({ state, seq }) => state === "undone" && seq < last?.seq);
  const told = last?.name === "stunt" ? 1 : Math.min(open, Number(mayReopen));
  yield ["the open stunts", open, told, ["jester", "Setting", "unplaced"]];
  const kept = linesOf(standing(records), "kept").map(({ data }) => data.move);
  const moves = (settingValue(world, "houseMoves").moves ?? []).map(({ label }) => label);
  yield ["the house moves", String(moves.sort()), String(kept.sort()), ["jester", "Setting", "houseMoves"]];
  for (const key of ["unplaced", "houseMoves"]) {
    const copies = world.settings.filter((setting) => setting.key === `clinch.${key}`).length;
    yield [`the settings named ${key}`, copies, Math.min(1, copies), ["jester", "Setting", key]];
  }
  const cp = GRIP - STUNT_PRICE * kept.length;
  yield ["the jester's CP", holdsOn(run, "dupe", "jester")[0]?.cp, cp, ["dupe", "ActiveEffect"]];
  const { value } = stored(run, "dupe").actor.system.hp;
  if (allWasReversed(run, records, "dupe"))
    yield ["the dupe's HP", value, BRUTE.hp - kept.length, ["dupe", "Actor"]];
}

function* secrecyFigures(run) {
  const { guise } = stored(run, "lurker").actor.flags.clinch ?? {};
  const isFighting = holdsOn(run, "dupe", "lurker").length > 0;
  const sources = [
    ["lurker", "Actor"],
    ["dupe", "ActiveEffect"],
  ];
  yield ["whether the lurker's guise hides it", Boolean(guise?.hidden), isFighting, ...sources];
  const cards = run.table.stored.messages.filter(({ flags }) => !flags.clinch?.card?.gmOnly);
  const texts = [
    ...cards.map(({ content }) => content),
    ...stored(run, "dupe").actor.effects.map(({ description }) => description),
  ];
  yield ["the public texts that name the lurker", texts.filter((text) => text.includes("Lurker")).length, 0];
}

/** What a creature began with is all with its actor, or all with its token. Only a fault can keep it from the token. */
function* handoverFigures(run, records) {
  const isStaged = ({ cp }) => cp > GRIP / 2;
  const grips = holdsOn(run, "ogre", "thief");
  const gained = total(records, "gain", "cp", ...selves(run, "ogre").map((name) => run.cast[name]));
  yield ["the CP on the ogre", sum(grips.map(({ cp }) => cp)), GRIP + gained, ...sourcesOf("ogre")];

  const dropped = selves(run, "ogre").filter((name) =>
    stored(run, name).actor.items.some(({ flags }) => flags.clinch?.ground?.body === run.cast[name]),
  );
  const bearers = {
    ogre: [
      ...grips.filter(isStaged).map(({ target }) => target),
      ...holdsOn(run, "captive", "ogre").map(({ holder }) => holder),
      ...marksOf(run, "ogre", "prone").map(({ body }) => body),
      ...dropped.map((name) => run.cast[name]),
    ],
    thief: grips.filter(isStaged).map(({ holder }) => holder),
  };
  const mayStay = had(run, "kill", "reload", "drop", "restart", "veto", "fail");
  for (const [name, count] of [
    ["ogre", 4],
    ["thief", 1],
  ]) {
    const heir = mayStay ? bearers[name][0] : run.cast[selves(run, name).at(-1)];
    const sources = [...sourcesOf(name), [name, "Item"], ["captive", "ActiveEffect"]];
    yield [
      `who has the ${name}'s fights`,
      String(bearers[name]),
      String(Array(count).fill(heir)),
      ...sources,
    ];
  }
  yield ["the unfinished handovers", listed(run, "handovers").length, 0, ["ogre", "Scene"]];
}

export const mapless = {
  name: "mapless",

  async stage(gm) {
    const cast = await enlist(gm, CAST);
    const { boxer, ogre, thief, captive, jester, dupe, lurker, snake, troll } = cast;
    const clinch = api(gm);
    await setSetting(gm, "stunts", true);
    // This combat never leaves its first round, since a new round would end the boxer's spending and the stunt.
    await track(gm, [captive, boxer, ogre, thief, jester, dupe, [lurker, { hidden: true }]]);
    const { combat } = await track(gm, [troll, snake]);
    await done(clinch.drop(ogre, (await itemsOf(gm, { ogre })).Club));
    await done(clinch.gm.setControl(thief, ogre, START.cp));
    await done(clinch.throw(thief, ogre, { dice: [19, 1, 1] }));
    await done(clinch.gm.setTimer(ogre, "stunned", 0));
    await done(clinch.gm.setProfile(snake, { squeeze: "1d4" }));
    await done(clinch.gm.setProfile(troll, { hp: { value: START.hp } }));
    for (const pair of [
      [thief, ogre],
      [ogre, captive],
      [jester, dupe],
      [snake, troll],
    ])
      await done(clinch.gm.setControl(...pair, GRIP));

    const scene = await emptyScene(gm);
    const tokens = {};
    for (const [index, name] of HEIRS.entries()) {
      const _id = name.padEnd(16, "0");
      const tokenOf = async ([actor, x]) => (await fromUuidSync(actor).getTokenDocument({ x })).toObject();
      tokens[name] = { ...(await gm.evaluate(tokenOf, [cast[name], index * 500])), _id };
      cast[`${name}Token`] = `Scene.${scene}.Token.${_id}`;
    }
    return { ...cast, scene, combat, tokens };
  },

  /** In the other runs, the first write of each setting creates it while faults strike. */
  async open(run) {
    if (run.chance.maybe(0.5)) return;
    await prepareBrawl(run);
    await tryStunt(run, run.alice);
  },

  moves: [
    [4, buy],
    [4, keepStunt],
    [1, tryStunt],
    [4, giveToken],
    [2, (run, seat) => ask(run, seat, "grapple", ["thief", "ogre"])],
    [2, lurk],
    [2, nextRound],
    [3, undo],
    [1, restore],
  ],

  async close(run) {
    await ask(run, run.alice, "grapple", ["thief", "ogre"]);
    await run.clock.sleep(30_000);
    nextRound(run);
  },

  *figures(run, records) {
    yield* brawlFigures(run, records);
    yield* stuntFigures(run, records);
    yield* secrecyFigures(run);
    yield* handoverFigures(run, records);
    yield squeezesOf(run, records);
    const { value } = stored(run, "troll").actor.system.hp;
    const hp = START.hp + run.meddled.hp - total(records, "damage", "amount", run.cast.troll);
    if (allWasReversed(run, records, "troll"))
      yield ["the troll's HP", known(run, value), known(run, hp), ["troll", "Actor"]];
  },
};
