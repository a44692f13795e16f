/** Every hold and brawl is within its reach or its slack, and every follower is with its leader. */
import { MAP, WALL } from "../cast.js";
import { centreOf, gap, isInReach, isOffMap, wayBetween } from "../geometry.js";
import { brawlOf, clings, holdOf, partyOf } from "../observe.js";

/** How two creatures stand: the `feet` between them, the `way`, and whether the first one's reach `spans` the gap. */
function standing(view, name, otherName) {
  const [one, other] = [view.creatures[name], view.creatures[otherName]];
  if (isOffMap(view, name, otherName)) return { feet: 0, way: "clear", spans: true, offMap: true };
  if (!one?.place || one.place.scene !== other?.place?.scene) return undefined;
  const feet = gap(one.place, other.place);
  return { feet, way: wayBetween(view, one.place, other.place), spans: isInReach(feet, one.profile.reach) };
}

const NO_LEEWAY = { slack: 0, walled: false };
/** A fight that has been off the map takes whatever gap it is next found at. */
const ANY_LEEWAY = { slack: Infinity, walled: true };
const leewayFor = ({ feet, way, spans, offMap }) =>
  offMap ? ANY_LEEWAY : { slack: spans ? 0 : feet, walled: way !== "clear" };
const wider = (a, b) => ({ slack: Math.max(a.slack, b.slack), walled: a.walled || b.walled });
const narrower = (a, b) => ({ slack: Math.min(a.slack, b.slack), walled: a.walled && b.walled });
const allows = ({ slack, walled }, { feet, way, spans }) =>
  (spans || feet <= slack) && (way !== "walled" || walled);

/** The leeway of each hold and seat: set when a move begins it, and from then on only narrowed. */
class Leeways {
  #now = new Map();
  /** The most that each has begun with, which is what an undo may give back. */
  #widest = new Map();

  /** `needed` is the leeway that would just do, and `begins` says that a move may have begun it in this step. */
  get(key, needed, { begins, goesBack }) {
    if (begins) this.#widest.set(key, wider(needed, this.#widest.get(key) ?? NO_LEEWAY));
    const leeway = begins ? needed : ((goesBack ? this.#widest : this.#now).get(key) ?? NO_LEEWAY);
    this.#now.set(key, narrower(leeway, needed));
    return leeway;
  }
}

const describe = (stands) =>
  stands ? `${stands.feet} feet apart, and the way is ${stands.way}` : "on two scenes";

function* holdsInReach({ before, after, accepted, goesBack, facts, run }, leeways) {
  const told = (key, { holder, target }) =>
    facts.some(
      (fact) =>
        fact.key === key &&
        run.observer.nameOf(fact.who.creature) === holder &&
        run.observer.nameOf(fact.who.target) === target,
    );
  for (const hold of after.holds) {
    const { holder, target, kind } = hold;
    const stands = standing(after, holder, target);
    const isNew = !holdOf(before, holder, target) || told("holdEnds", hold);
    const begins = stands?.offMap || (Boolean(accepted) && !goesBack && isNew);
    // A move that begins a hold may also move one of the two, as a belly that is broken out of does.
    const leeway = stands && leeways.get(`${holder} ${target}`, leewayFor(stands), { begins, goesBack });
    if (!stands || !allows(leeway, stands))
      yield ["holds are in reach", `${holder} holds ${target}, though they are ${describe(stands)}.`];
    else if (
      kind === "swallowed" &&
      !stands.offMap &&
      !isInside(after.creatures[target].place, after.creatures[holder].place)
    )
      yield ["the swallowed are inside", `${target} is not where ${holder} is.`];
  }
}

function isInside(place, outer) {
  const [centre, middle] = [centreOf(place), centreOf(outer)];
  const offset = Math.max(Math.abs(centre.x - middle.x), Math.abs(centre.y - middle.y));
  return (
    offset <= outer.size / 2 &&
    Math.abs(place.elevation - outer.elevation) < 0.01 &&
    place.level === outer.level
  );
}

function* brawlsInReach({ before, after, accepted, goesBack }, leeways) {
  for (const { id, brawlers } of after.brawls) {
    const seats = brawlers.map(({ name, side }) => {
      const foes = brawlers
        .filter((other) => other.side !== side)
        .flatMap((foe) => {
          const [out, back] = [standing(after, name, foe.name), standing(after, foe.name, name)];
          return out ? { foe: foe.name, ...out, spans: out.spans || back.spans } : [];
        });
      const clear = foes.filter(({ way }) => way === "clear").map(leewayFor);
      const offMap = foes.some((stands) => stands.offMap);
      const needed =
        clear.length && !offMap ? clear.reduce(narrower) : foes.map(leewayFor).reduce(wider, NO_LEEWAY);
      const begins = offMap || (Boolean(accepted) && !goesBack && brawlOf(before, name)?.id !== id);
      return { name, foes, leeway: leeways.get(`${id} ${name}`, needed, { begins, goesBack }) };
    });
    const leewayOf = (name) => seats.find((seat) => seat.name === name).leeway;
    for (const { name, foes, leeway } of seats)
      if (!foes.some((stands) => allows(wider(leeway, leewayOf(stands.foe)), stands)))
        yield ["brawls are in reach", `${name} brawls on, though it and a foe are ${describe(foes[0])}.`];
  }
}

const isTouching = (view, { holder, target }) => {
  const stands = standing(view, holder, target);
  return stands?.feet === 0 && stands.way === "clear" && !stands.offMap;
};

/** Far enough from the wall and the edges for any follower to fit. */
const isInTheOpen = ({ x, y, size }) =>
  Math.min(x, y, MAP.width - x - size, MAP.height - y - size, Math.max(WALL.x - x - size, x - WALL.x)) >= 2;

/** Ending every hold would satisfy the rules above, so these say when one must last. */
function* holdsLast({ step, before, after, facts }) {
  if (!["walk", "walkBack", "teleport", "changeScene", "changeLevel"].includes(step.do)) return;
  const moved = [step.who].flat();
  for (const hold of before.holds.filter((each) => !holdOf(after, each.holder, each.target))) {
    const { holder, target, kind } = hold;
    const party = partyOf(before, holder);
    const places = [before, after].flatMap((view) => party.map((name) => view.creatures[name]?.place));
    const isOpen = places.every(
      (place) => place && isInTheOpen(place) && place.x < WALL.x === places[0].x < WALL.x,
    );
    if (!isTouching(before, hold) || facts.some(({ key }) => key === "leftBehind")) continue;
    // A game system may stop one of them at an occupied space.
    const hasArrived = (name) =>
      step.dx === undefined ||
      ["x", "y"].every(
        (axis) => after.creatures[name].place[axis] - before.creatures[name].place[axis] === step[`d${axis}`],
      );
    if (isOpen && party.every((name) => moved.includes(name) && hasArrived(name)))
      yield ["a pair that moves together stays together", `${holder} no longer holds ${target}.`];
    const leader = clings(before, hold) ? target : kind === "held" ? undefined : holder;
    const isFlat = places.every((place) => place?.elevation === places[0].elevation);
    if (isOpen && isFlat && party.length === 2 && step.do.startsWith("walk") && step.who === leader)
      yield [
        "followers follow",
        `${leader} walked over open ground, and ${holder} no longer holds ${target}.`,
      ];
  }
}

export function distance() {
  const leeways = new Leeways();
  return function* (change) {
    yield* holdsInReach(change, leeways);
    yield* brawlsInReach(change, leeways);
    yield* holdsLast(change);
  };
}
