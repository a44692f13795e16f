import { seatOf } from "../../../src/rules/brawl/brawl";
import { offerExchange } from "../../../src/rules/brawl/schedule";
import { DEFAULT_TIERS } from "../../../src/rules/house-rules";
import { afterMoves } from "../../../src/rules/movement/followers";
import { spend } from "../../../src/rules/moves/brawl/spend";
import { startBrawl } from "../../../src/rules/moves/brawl/start";
import { DEFAULT_PRICES } from "../../../src/rules/moves/purchases/registry";
import { setPoints } from "../../../src/rules/moves/rulings/brawls";
import { setControl } from "../../../src/rules/moves/rulings/holds";
import { lapse, offersConcerning } from "../../../src/rules/offers/offers";
import { countCombat } from "../../../src/rules/time/rounds";
import { SETTINGS, settingValues } from "../../../src/rules/settings";
import { settle } from "../../../src/rules/settle";
import { actorStateOf } from "./creatures/cast-support.js";
import { placeAt, terrainOf } from "./geometry/terrain-support.js";

/** Where creatures stand unless they say: the first four are all neighbours. */
const SQUARES = [
  [10, 10],
  [11, 10],
  [10, 11],
  [11, 11],
  [10, 9],
  [11, 9],
];

function evaluate(formula, nextFace) {
  const dice = [];
  let total = 0;
  for (const [, sign, count, faces, keeps = ""] of formula.matchAll(
    /(-?) ?(\d+)(?:d(\d+)((?:k[hl]\d*)*))?/g,
  )) {
    const rolled = Array.from({ length: faces ? +count : 0 }, () => ({
      faces: +faces,
      result: nextFace(+faces),
    }));
    let kept = [...rolled];
    for (const [, end, number] of keeps.matchAll(/k([hl])(\d*)/g))
      kept = kept.sort((a, b) => (a.result - b.result) * (end === "h" ? -1 : 1)).slice(0, number || 1);
    for (const die of rolled) die.kept = kept.includes(die);
    dice.push(...rolled);
    total += (sign ? -1 : 1) * (faces ? rolled.reduce((sum, die) => sum + die.kept * die.result, 0) : +count);
  }
  return { dice, total };
}

/** A ring held in memory. `cast` describes creatures by id; `twin` names the one whose body a token shares, and `at: null` gives no place. */
export class Fight {
  force = false;
  modifier = 0;
  advantage = 0;
  isGm = false;
  brawls = [];
  offers = [];
  cast = {};
  combat = null;
  ids = 0;
  facts = [];
  consequences = [];

  constructor(cast, { ground = {}, ...rules } = {}) {
    this.rules = {
      ...settingValues((key) => SETTINGS[key].default),
      tiers: DEFAULT_TIERS,
      prices: DEFAULT_PRICES,
      houseMoves: [],
      ...rules,
    };
    this.ground = ground;
    Object.entries(cast).forEach(([id, { at, squares, scene = "tavern", twin, ...actorState }], index) => {
      const place = at === null ? undefined : placeAt(...(at ?? SQUARES[index]), squares);
      this.cast[id] = {
        id,
        scene,
        place,
        squares: squares ?? 1,
        actorState: twin ? this.cast[twin].actorState : actorStateOf(id, actorState),
      };
    });
  }

  creature = (id) => this.cast[id];
  affected = () =>
    Object.values(this.cast).filter(
      (each, _, all) => each === all.find(({ actorState }) => actorState === each.actorState),
    );
  affectedOn = (scene) => this.affected().filter((each) => each.scene === (scene ?? each.scene));
  combatOn = () => this.combat?.combat;
  isRunning = (id) => id === this.combat?.combat;
  terrain = ({ id, place }) =>
    terrainOf({
      ...this.ground,
      squares: place.squares,
      tokens: Object.values(this.cast).filter((other) => other.id !== id && other.place),
    });
  isDamaged = () => false;
  hasStatus = (id) => ["blind", "prone"].includes(id);
  isInTransit = () => false;
  owns = () => false;
  isPlayers = () => false;
  useAdvantage = () => this.advantage;
  knows = () => true;
  useModifier = () => this.modifier;
  cause = (consequence) => void this.consequences.push(consequence);
  loss = (_creature, amount) => amount;
  withoutTypedDice = (work) => work();
  newId = () => `new${++this.ids}`;

  now = ({ id }) => {
    if (!this.combat) return null;
    const { round, turn, order, combat } = this.combat;
    const index = order.indexOf(id);
    return {
      combat,
      round,
      turn: index < 0 ? "none" : ["over", "now", "coming"][Math.sign(index - turn) + 1],
    };
  };

  roll = async (by, formula) => ({ by: by.id, formula, ...evaluate(formula, this.nextFace) });

  tell = (key, params = {}, roll) => {
    const plain = Object.entries(params).map(([name, value]) => [name, value?.id ?? value]);
    this.telling.push({ key, ...Object.fromEntries(plain), ...(roll && { roll }) });
  };

  /** Everything that a move can change. */
  state() {
    return JSON.stringify([this.brawls, this.offers, this.cast]);
  }

  /** The counter-grapple that was made last, if it can still be switched. */
  get counter() {
    return this.offers.findLast(({ kind }) => kind === "counter");
  }

  told(key) {
    return this.facts.filter((logEntry) => logEntry.key === key);
  }

  /** Like the referee, it settles only those who were named, touched or changed. */
  async change(named, work, brawls) {
    const everyone = Object.values(this.cast);
    const before = everyone.map(({ actorState }) => JSON.stringify(actorState.conditions));
    Object.assign(this, { telling: [], consequences: [] });
    await work();
    Object.assign(this, { force: false, modifier: 0, advantage: 0 });
    this.consequences.forEach((consequence) => this.moveItem(consequence));
    const touched = this.consequences.map(({ creature }) => this.cast[creature]);
    const changed = everyone.filter(
      ({ actorState }, index) => JSON.stringify(actorState.conditions) !== before[index],
    );
    settle(this, [...named, ...touched, ...changed], brawls);
    this.facts = this.telling;
  }

  /** The world's part in an item's fall, or in its changing hands. */
  moveItem({ kind, creature, item, to, as }) {
    if (kind !== "drop" && kind !== "transfer") return;
    const { actorState, place, scene } = this.cast[creature];
    const left = actorState.stats.gear.some(({ id }) => id === item);
    const weapon = actorState.stats.attacks.find(({ id }) => id === item);
    if (!left) actorState.stats.attacks = actorState.stats.attacks.filter((other) => other !== weapon);
    if (to && weapon) this.cast[to].actorState.stats.attacks.push({ ...weapon, id: as });
    const lying = left ? { id: this.newId(), stack: item } : { id: item };
    if (!to) actorState.fallen.push({ ...lying, name: item, scene, x: place?.x, y: place?.y });
  }

  /** The key of the refusal that a move would meet, if any. */
  refusal(move, args, { force = false } = {}) {
    return move.check({ ...this, force }, args)?.key;
  }

  /** `dice` are the faces, which the move must use up exactly, or a function that rolls one. */
  async play(move, args, dice = [], { force = false, modifier = 0, advantage = 0 } = {}) {
    const refusal = this.refusal(move, args, { force });
    if (refusal) throw new Error(`Refused: ${refusal}`);
    const script = Array.isArray(dice) ? [...dice] : [];
    function scripted(faces) {
      if (!(script[0] <= faces)) throw new Error(`No face for a d${faces} in [${script}]`);
      return script.shift();
    }
    Object.assign(this, { force, modifier, advantage, nextFace: Array.isArray(dice) ? scripted : dice });
    const named = Object.values(args)
      .flat()
      .filter((value) => value?.actorState);
    const outdated = move.gm ? [] : offersConcerning(this, [args.creature ?? args.closers ?? []].flat());
    await this.change(named, async () => {
      await move.play(this, args);
      lapse(this, outdated);
    });
    if (script.length) throw new Error(`Unused faces: ${script}`);
  }

  /** Something outside the rules has changed, such as HP. */
  upkeep(work = () => {}) {
    return this.change(Object.values(this.cast), work, this.brawls);
  }

  /** The tracker comes to this turn of this round. */
  turnTo(round, turn = 0, order = this.combat?.order ?? Object.keys(this.cast)) {
    this.combat = { combat: "combat", round, turn, order };
    return this.upkeep(() => {
      for (const creature of this.affected()) countCombat(this, creature, "combat");
      settle(this, this.affected());
      for (const brawl of this.brawls) offerExchange(this, brawl);
    });
  }

  /** Moves tokens together, each through its list of squares. */
  walk(routes) {
    const journeys = new Map();
    for (const [id, squares] of Object.entries(routes)) {
      const creature = this.cast[id];
      const path = squares.map((square) => placeAt(...square, creature.place.squares));
      journeys.set(id, { from: creature.place, travel: "walk", path });
      creature.place = path.at(-1);
    }
    return this.change(Object.keys(routes).map(this.creature), () => afterMoves(this, journeys));
  }

  hold(creature, target, cp) {
    return this.play(setControl, { creature, target, cp });
  }

  /** Starts a brawl by surprise, and gives the first closer these points. */
  async brawl(closers, defenders, points = 0, more = {}) {
    const sides = { closers: [closers].flat(), defenders: [defenders].flat() };
    await this.play(startBrawl, { ...sides, surprise: true, ...more }, () => 10);
    await this.grant(sides.closers[0], points);
  }

  grant(creature, points) {
    return this.play(setPoints, { creature, points });
  }

  buy(creature, purchase, dice, options) {
    return this.play(spend, { creature, ...purchase }, dice, options);
  }

  cannotBuy(creature, purchase) {
    return this.refusal(spend, { creature, ...purchase });
  }

  brawlOf(creature) {
    return seatOf(this, creature)?.brawl;
  }
}

/** A fight beside its creatures, to destructure. */
export function stage(cast, rules) {
  const fight = new Fight(cast, rules);
  return { fight, ...fight.cast };
}

export const hpOf = ({ actorState }) => actorState.profile.hp.value;
export const marksOf = ({ actorState }) => actorState.conditions;
