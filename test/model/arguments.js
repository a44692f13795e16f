/**
 * Makes up requests from the registry's definitions. An argument's own schema says which values fit, and resolving it
 * says whether it is a creature. A document is written as "kind:name", which `resolve.js` turns into its id.
 */
import * as v from "valibot";
import { MAP, SQUARE } from "./cast.js";
import { brawlOf } from "./observe.js";
import { REGISTERED } from "./registered.js";
import { ACTIONS, OWN_PURCHASES } from "./source.js";

const SAMPLES = [true, false, 0, 1, 2, 3, 5, 8, 13, 20, 30, "1d2"];
const UUID = "Scene.scene.Token.token";

const itemsOf = ({ view }, names) =>
  names.flatMap((name) =>
    Object.values(view.creatures[name].items).map((item) => `item:${name}.${item.name}`),
  );
const anItem = (context) => context.chance.pick(itemsOf(context, context.pair));
const ownItem = (context) => context.chance.pick(itemsOf(context, context.pair.slice(0, 1)));
const someItems = (context) => context.chance.several(itemsOf(context, context.pair.slice(0, 1)), 1);

/** Values for each effect of a stunt. */
export const EFFECTS = {
  damage: [1, 3, "1d6", "2d4", 30],
  nonlethal: [2, "1d6", 30],
  prone: [true],
  stun: [1, 2],
  status: ["status:poison", "status:poison", "status:paralysis"],
  push: [5, 10, 15, 60],
  frees: [true],
  ejects: [true],
};

export const effectsFor = (chance, names = chance.several(Object.keys(EFFECTS), chance.between(1, 3))) =>
  Object.fromEntries(names.map((name) => [name, chance.pick(EFFECTS[name])]));

/** Every stunt's text and house move's name has this word, so that a card can be searched for them. */
export const TRICK = "Trick";
export const aTrick = ({ chance }) => `${TRICK} ${chance.between(1, 2)}`;

export const aPoint = ({ chance }) => ({
  x: chance.between(0, MAP.width) * SQUARE,
  y: chance.between(0, MAP.height) * SQUARE,
});

/** To its schema an id is any text, so these arguments go by their names, or by their move's and their own. */
const REFERENCES = {
  item: anItem,
  attack: ownItem,
  gripAttack: ownItem,
  items: someItems,
  holding: someItems,
  smallWeapons: someItems,
  owner: ({ pair }) => `token:${pair[1]}`,
  id: ({ pair }) => `restraint:${pair[0]}`,
  creatures: ({ pair }) => pair.map((name) => `token:${name}`),
  toward: aPoint,
  effects: ({ chance }) => effectsFor(chance),
  "stunt.text": aTrick,
  "stunt.id": ({ chance }) => chance.pick(["house:bp", "house:cp"]),
  "ruleStunt.label": aTrick,
};

const fits = (schema, value) => v.is(schema, value);

/** What the argument asks its authority for when it is given this value: a creature's role, or "scene". */
function roleOf(spec, value) {
  let asked;
  const authority = { creature: (_id, role) => (asked = role), scene: () => (asked = "scene"), needGm() {} };
  if (fits(spec.schema, value)) spec.resolve(value, authority, "");
  return asked;
}

function creatureMaker(role, takesOne, takesList) {
  return ({ chance, pair, view }) => {
    const anyone = () => chance.pick(view.present).name;
    const names = [{ acting: pair[0], other: pair[1] }[role] ?? anyone()];
    if (takesList && chance.maybe(0.2)) names.push(anyone());
    const tokens = names.map((name) => `token:${name}`);
    return takesOne && tokens.length === 1 ? tokens[0] : tokens;
  };
}

/** Gives `(context) => value`, or undefined if the model knows no value that fits. */
function plainMaker(name, schema) {
  if (schema.wrapped) return plainMaker(name, schema.wrapped);
  const samples =
    schema.type === "picklist" ? schema.options : SAMPLES.filter((value) => fits(schema, value));
  const isNumber = samples.some((value) => typeof value === "number");
  if (REFERENCES[name] && !isNumber) return REFERENCES[name];
  if (!schema.entries) return samples.length ? ({ chance }) => chance.pick(samples) : undefined;
  const makers = Object.entries(schema.entries).map(([field, inner]) => [field, plainMaker(field, inner)]);
  const known = makers.filter(([, make]) => make);
  return (context) =>
    Object.fromEntries(context.chance.several(known, 2).map(([field, make]) => [field, make(context)]));
}

function makerFor(name, spec) {
  const [ofOne, ofList] = [roleOf(spec, UUID), roleOf(spec, [UUID])];
  if (ofOne === "scene") return ({ view, pair }) => `scene:${view.creatures[pair[0]].place?.scene ?? "Ring"}`;
  if (!ofOne && !ofList) return plainMaker(name, spec.schema);
  const creature = creatureMaker(ofOne ?? ofList, ofOne, ofList);
  const takesRestraint = ofOne && !roleOf(spec, "a".repeat(16));
  return (context) =>
    takesRestraint && context.view.creatures[context.pair[0]].marks.restraints && context.chance.maybe(0.6)
      ? `restraint:${context.pair[0]}`
      : creature(context);
}

function playable({ id, gm, call, args }, purchase) {
  const fields = Object.entries({ ...args, ...purchase?.args }).map(([name, spec]) => ({
    name,
    isOptional: fits(spec.schema, undefined),
    make:
      purchase && name === "move" ? () => purchase.id : (REFERENCES[`${id}.${name}`] ?? makerFor(name, spec)),
  }));
  return { move: id, name: purchase ? `${id} ${purchase.id}` : id, gm: Boolean(gm), call, fields };
}

/** A house move and another module's move are aimed as a throw is. */
const PURCHASES = [
  ...OWN_PURCHASES,
  ...["house:bp", ...Object.keys(REGISTERED)].map((id) => ({
    ...OWN_PURCHASES.find((each) => each.id === "throw"),
    id,
  })),
];

/** Every move and ruling, and each purchase as a move of its own, such as "spend pummel". */
export const PLAYABLE = ACTIONS.flatMap((action) =>
  action.call?.includes("...") ? PURCHASES.map((each) => playable(action, each)) : playable(action),
);

export const playableOf = ({ move, args }) =>
  PLAYABLE.find(({ name }) => name === move || name === `${move} ${args.move}`);

/** Two creatures, most often two that have something to do with each other. */
export function pairFor(view, chance) {
  const held = view.holds.flatMap(({ holder, target }) => [
    [holder, target],
    [holder, target],
    [target, holder],
  ]);
  const brawling = view.brawls.flatMap(({ brawlers, winner, points, locks }) => [
    ...locks.map(({ holder, target }) => [holder, target]),
    ...brawlers.flatMap((one) =>
      brawlers
        .filter(({ side }) => side !== one.side)
        .flatMap((foe) => Array(points && winner === one.name ? 4 : 1).fill([one.name, foe.name])),
    ),
  ]);
  const pairs = [...held, ...brawling].filter((pair) => pair.every((name) => view.creatures[name]?.uuid));
  if (pairs.length && chance.maybe(0.7)) return chance.pick(pairs);
  const isBusy = ({ name, markCount }) => markCount > 0 || Boolean(brawlOf(view, name));
  return chance.several(view.present, 2, (each) => (isBusy(each) ? 2 : 1)).map(({ name }) => name);
}

export function argumentsFor({ fields }, view, chance, pair = pairFor(view, chance)) {
  const chosen = fields.filter(({ isOptional, make }) => make && (!isOptional || chance.maybe(0.4)));
  return Object.fromEntries(chosen.map(({ name, make }) => [name, make({ view, chance, pair })]));
}
