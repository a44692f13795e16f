import { applyDelta } from "../../practice/client/core/data/delta.js";
import { actionsOn } from "../referee/world.js";
import { SQUARE } from "./cast.js";

/** Each has the share of maximum HP that it lies above, and its penalties to attacks, damage and AC. */
const TIERS = [
  { name: "Pinned", above: 1, penalties: [6, 3, 6] },
  { name: "Restrained", above: 1 / 2, penalties: [4, 2, 4] },
  { name: "Held", above: 1 / 4, penalties: [2, 1, 2] },
  { name: "Grabbed", above: 0, penalties: [1, 1] },
];

function readCreature(world, scene, member) {
  const token = scene.tokens.find(({ _id }) => member.id.endsWith(_id));
  const base = world.actors.find(({ _id }) => _id === token.actorId);
  const { system, effects, items } = token.actorLink ? base : applyDelta(base, token.delta);
  const marks = effects.flatMap(({ flags }) => flags.clinch?.mark ?? []);
  const { value, max } = system.hp ?? system.attributes.hp;
  return {
    ...member,
    body: token.actorLink ? `Actor.${base._id}` : member.id,
    centre: { x: token.x + (token.width * SQUARE) / 2, y: token.y + (token.height * SQUARE) / 2 },
    elevation: token.elevation,
    statuses: effects.flatMap(({ statuses }) => statuses),
    hp: value,
    maxHp: max,
    items,
    marks: {
      holds: [],
      restraints: [],
      nonlethal: 0,
      ...Object.fromEntries(marks.map(({ kind, value }) => [kind, value])),
    },
  };
}

function readSettings({ settings }) {
  const own = settings.filter(({ key }) => key.startsWith("clinch."));
  return Object.fromEntries(own.map(({ key, value }) => [key.slice("clinch.".length), JSON.parse(value)]));
}

/** How things stand, worked out from what the server stores and with none of the module's code. */
export class Truth {
  constructor(world, cast) {
    const [scene] = world.scenes;
    this.creatures = cast.map((member) => readCreature(world, scene, member));
    this.holds = this.creatures.flatMap(({ marks }) => marks.holds);
    this.brawls = scene.flags.clinch?.brawls ?? [];
    this.stunts = scene.flags.clinch?.offers?.filter(({ kind }) => kind === "stunt") ?? [];
    this.isBackdrop = Boolean(scene.flags.clinch?.mapless);
    this.settings = readSettings(world);
    this.houseMoves = this.settings.houseMoves?.moves ?? [];
    this.combat = world.combats[0];
    this.cards = new Map(
      world.messages.flatMap(({ _id, flags }) =>
        flags.clinch?.card ? [[_id, { ...flags.clinch.card, actions: actionsOn(flags.clinch.card) }]] : [],
      ),
    );
    const askedBy = ({ auto, requests }) =>
      auto ? undefined : world.users.find(({ _id }) => requests[0]?.startsWith(_id))?.name;
    this.actions = [...this.cards]
      .flatMap(([message, card]) =>
        card.actions.map((action) => ({ ...action, message, user: askedBy(action) })),
      )
      .sort((one, other) => one.seq - other.seq);
    this.standing = this.actions.filter(({ state }) => state !== "undone");
  }

  creature(id) {
    return this.creatures.find((each) => each.id === id);
  }

  isAt(id, { x, y }) {
    const { centre } = this.creature(id);
    return centre.x === x && centre.y === y;
  }

  spotOf(id) {
    const { centre, elevation } = this.creature(id);
    return { ...centre, elevation };
  }

  stunt(id) {
    return this.stunts.find((each) => each.id === id);
  }

  houseMove(id) {
    return this.houseMoves.find((each) => each.id === id);
  }

  /** The points of one unit that a creature has for a stunt on a target. */
  pointsFor({ creature, target, unit }) {
    if (unit === "cp") return this.cp(creature, target);
    const brawl = this.brawlOf(creature);
    return brawl?.winner === creature ? brawl.points : 0;
  }

  victimsOf(creature) {
    return this.holds.filter(({ holder }) => holder === creature).map(({ target }) => target);
  }

  /** Whether any victim of this holder is at a tier at which it could be dragged. */
  mayDrag(holder) {
    const isLow = (id) => ["Grabbed", "Held"].includes(this.tier(id).name);
    return this.victimsOf(holder).some(
      (id) => this.settings.dragTier === "any" || !isLow(id) || this.isAtMercy(id),
    );
  }

  cp(holder, target) {
    return this.holds.find((hold) => hold.holder === holder && hold.target === target)?.cp ?? 0;
  }

  /** The arguments of the try that a card offers again. Of an Injure that hit, the CP are not offered again. */
  triedOn(message) {
    const { tried, facts } = this.standing.findLast((each) => each.message === message && each.tried) ?? {};
    return facts?.some(({ key }) => key === "hit") ? { ...tried, cp: undefined } : tried;
  }

  /** The holds on a creature, and then its restraints. */
  bondsOn(target) {
    const { holds, restraints } = this.creature(target).marks;
    return [...holds, ...restraints];
  }

  cpOn(target) {
    return this.bondsOn(target).reduce((sum, { cp }) => sum + cp, 0);
  }

  tier(target) {
    return TIERS.find(({ above }) => this.cpOn(target) > above * this.creature(target).maxHp);
  }

  /** What a badge says of it, if anything. */
  standingOf(target) {
    return this.tier(target) && `${this.tier(target).name} (${this.cpOn(target)} CP)`;
  }

  restraint(id) {
    return this.creatures.flatMap(({ marks }) => marks.restraints).find((each) => each.id === id);
  }

  isTied(id) {
    return this.creature(id).marks.restraints.some(({ kind }) => kind === "rope");
  }

  isAtMercy(id) {
    return (
      this.isDown(id) || this.tier(id)?.name === "Pinned" || Boolean(this.creature(id).marks.surrendered)
    );
  }

  holdsTwo(creature) {
    return this.victimsOf(creature).length > 1;
  }

  /** Whether either holds the other. */
  gripped(one, other) {
    return this.cp(one, other) + this.cp(other, one) > 0;
  }

  /** The brawl whose id begins a panel's or an offer's path. */
  brawl(path) {
    return this.brawls.find(({ id }) => path?.startsWith(id));
  }

  brawlOf(creature) {
    return this.brawls.find(({ brawlers }) => brawlers.some(({ id }) => id === creature));
  }

  /** Each fight that a creature is in, as `{ foe, fight }`, where `fight` is "hold" or a brawl's id. */
  fightsOf(creature) {
    const { id: fight, brawlers = [] } = this.brawlOf(creature) ?? {};
    const own = brawlers.find(({ id }) => id === creature);
    return [
      ...brawlers.filter(({ side }) => side !== own.side).map(({ id }) => ({ foe: id, fight })),
      ...this.creatures
        .filter(({ id }) => this.gripped(creature, id))
        .map(({ id }) => ({ foe: id, fight: "hold" })),
    ];
  }

  isDown(id) {
    const { hp, marks, statuses } = this.creature(id);
    return (
      hp <= 0 ||
      statuses.includes("sleep") ||
      ["knockedOut", "unconscious", "stunned", "saving", "dying", "dead"].some((kind) => marks[kind])
    );
  }

  /** The actions that this one has and an earlier one lacks. */
  actionsSince(earlier) {
    return this.actions.filter(({ id }) => !earlier.actions.some((action) => action.id === id));
  }

  hasUndoneSince(earlier) {
    return this.actions.length - this.standing.length > earlier.actions.length - earlier.standing.length;
  }
}
