/** The world as the server stores it, in the few terms that the invariants need. Creatures go by their names. */
import { applyDelta } from "../../practice/client/core/data/delta.js";
import { actionsOn } from "../referee/world.js";
import { NAMES, SQUARE } from "./cast.js";
import { STATUSES } from "./resolve.js";

/** Both the flags that a release stored and today's `kind`. */
function kindOf({ kind, swallowed, carried, dragging }) {
  return kind ?? (swallowed ? "swallowed" : carried ? "carried" : dragging ? "dragged" : "held");
}

function sheetOf(actor) {
  const { effects, items, flags, system } = actor;
  const marks = effects.flatMap((effect) => effect.flags.clinch?.mark ?? []);
  return {
    hp: (system.hp ?? system.attributes.hp).value,
    maxHp: (system.hp ?? system.attributes.hp).max,
    marks: Object.fromEntries(marks.map(({ kind, value }) => [kind, value])),
    markCount: marks.length,
    statuses: effects.flatMap(({ statuses }) => statuses).sort(),
    items: Object.fromEntries(items.map(({ _id, name, system, flags }) => [_id, { name, system, flags }])),
    flags: flags.clinch ?? {},
  };
}

export class Observer {
  #sitting;
  /** The name of each token that there has been, and of each actor that had none, by UUID. */
  #names = new Map();
  /** By creature, the stored text that it was last read from, and what was read. */
  #read = new Map();

  /** The creatures that have not yet had a token. One whose token is deleted is gone, and is not among these. */
  tokenless = new Set();

  constructor(sitting) {
    this.#sitting = sitting;
  }

  nameOf = (uuid) => this.#names.get(uuid) ?? uuid;

  #creature(name, { actors, scenes, combats }) {
    const actor = actors.find((each) => each.name === name);
    if (!actor) return { name, marks: {}, markCount: 0, statuses: [], items: {}, flags: {} };
    const scene = scenes.find(({ tokens }) => tokens.some((each) => each.name === name));
    const token = scene?.tokens.find((each) => each.name === name);
    const isBackdrop = Boolean(scene?.flags.clinch?.mapless);
    const rows = combats.flatMap(({ combatants }) =>
      combatants.filter(({ actorId }) => actorId === actor._id),
    );
    const isHidden = rows.length > 0 && rows.every(({ hidden }) => hidden);
    const text = JSON.stringify([actor, token ?? null, scene?._id, isBackdrop, isHidden]);
    const last = this.#read.get(name);
    if (last?.text === text) return last.creature;

    const [base, source] = JSON.parse(text);
    const creature = {
      name,
      ...sheetOf(source && !source.actorLink ? applyDelta(base, source.delta) : base),
    };
    if (source) {
      const { _id, x, y, width, elevation, level, hidden, actorLink } = source;
      const uuid = `Scene.${scene._id}.Token.${_id}`;
      const place = { scene: scene.name, x: x / SQUARE, y: y / SQUARE, size: width, elevation, level };
      Object.assign(creature, {
        uuid,
        place,
        size: width,
        unplaced: isBackdrop,
        hidden,
        linked: actorLink,
        source,
      });
      this.tokenless.delete(name);
    } else if (this.tokenless.has(name)) {
      const size = base.prototypeToken.width;
      Object.assign(creature, {
        uuid: `Actor.${base._id}`,
        size,
        unplaced: true,
        linked: true,
        hidden: isHidden,
      });
    }
    if (creature.uuid) this.#names.set(creature.uuid, name);
    // Reading a profile costs a call to the API, so it is kept for as long as what it is guessed from.
    const guessedFrom = JSON.stringify([creature.flags.profile, Object.keys(creature.items)]);
    if (last?.guessedFrom === guessedFrom) creature.profile = last.creature.profile;
    this.#read.set(name, { text, creature, guessedFrom });
    return creature;
  }

  async #addProfiles(creatures) {
    const unread = creatures.filter(({ uuid, profile }) => uuid && !profile);
    if (!unread.length) return;
    const profiles = await this.#sitting.tabs.gm.evaluate(
      (uuids) => uuids.map((uuid) => game.modules.get("clinch").api.profile(uuid)),
      unread.map(({ uuid }) => uuid),
    );
    for (const [index, creature] of unread.entries()) creature.profile = profiles[index];
  }

  #brawl({ brawlers, locks, winner, ...rest }) {
    const { nameOf } = this;
    return {
      ...rest,
      brawlers: brawlers.map((brawler) => ({ ...brawler, name: nameOf(brawler.id) })),
      locks: locks.map((lock) => ({ ...lock, holder: nameOf(lock.holder), target: nameOf(lock.target) })),
      winner: winner && nameOf(winner),
    };
  }

  async observe() {
    const { stored } = this.#sitting.table;
    const { nameOf } = this;
    const all = NAMES.map((name) => this.#creature(name, stored));
    await this.#addProfiles(all);
    const setting = (name, usual) => {
      const value = stored.settings.find(({ key }) => key === `clinch.${name}`)?.value;
      return value === undefined ? usual : JSON.parse(value);
    };
    const offScene = setting("unplaced", {});
    const onScenes = (flag) =>
      [...stored.scenes.map(({ flags }) => flags.clinch), offScene].flatMap((lists) =>
        JSON.parse(JSON.stringify(lists?.[flag] ?? [])),
      );
    const cards = stored.messages.filter(({ flags }) => flags.clinch?.card);
    const offers = onScenes("offers");
    return {
      system: this.#sitting.system,
      creatures: Object.fromEntries(all.map((creature) => [creature.name, creature])),
      present: all.filter(({ uuid }) => uuid),
      holds: all.flatMap(({ name, marks }) =>
        (marks.holds ?? []).map((hold) => ({
          holder: nameOf(hold.holder),
          target: name,
          cp: hold.cp,
          kind: kindOf(hold),
          stored: hold,
        })),
      ),
      brawls: onScenes("brawls").map((brawl) => this.#brawl(brawl)),
      offers,
      stunts: offers
        .filter(({ kind }) => kind === "stunt")
        .map((stunt) => ({ ...stunt, name: nameOf(stunt.creature), target: nameOf(stunt.target) })),
      houseMoves: setting("houseMoves", {}).moves ?? [],
      settings: {
        stunts: setting("stunts", true),
        dragTier: setting("dragTier", "restrained"),
        shovePushes: setting("shovePushes", false),
      },
      scenes: Object.fromEntries(stored.scenes.map(({ name, _id }) => [name, _id])),
      backdrops: stored.scenes.filter(({ flags }) => flags.clinch?.mapless).map(({ name }) => name),
      grips: setting("grips", true),
      doorShut: stored.scenes.some(({ walls }) => walls.some(({ door, ds }) => door && ds !== 1)),
      combats: stored.combats.map(({ _id, flags, round, turn, scene, combatants }) => ({
        id: _id,
        name: flags.world.name,
        round,
        turn,
        scene: stored.scenes.find((each) => each._id === scene)?.name,
        members: combatants.map(({ sceneId, tokenId, actorId }) =>
          nameOf(tokenId ? `Scene.${sceneId}.Token.${tokenId}` : `Actor.${actorId}`),
        ),
      })),
      cards: cards.map(({ _id, content, whisper, rolls }) => ({
        id: _id,
        content,
        whisper,
        hasRolls: rolls.length > 0,
      })),
      records: cards
        .flatMap(({ _id, flags }) => actionsOn(flags.clinch.card).map((record) => ({ ...record, card: _id })))
        .sort((one, other) => one.seq - other.seq),
    };
  }
}

export const holdOf = ({ holds }, holder, target) =>
  holds.find((hold) => hold.holder === holder && hold.target === target);

export const isInHold = ({ holds }, name) =>
  holds.some(({ holder, target }) => [holder, target].includes(name));

export const brawlOf = ({ brawls }, name) =>
  brawls.find(({ brawlers }) => brawlers.some((brawler) => brawler.name === name));

export const swallowerOf = ({ holds }, name) =>
  holds.find(({ target, kind }) => target === name && kind === "swallowed")?.holder;

/** The CP of every hold and restraint on a creature. */
export const controlOn = (view, name) =>
  [
    ...view.holds.filter(({ target }) => target === name),
    ...(view.creatures[name].marks.restraints ?? []),
  ].reduce((total, { cp }) => total + cp, 0);

export const stuntOf = ({ stunts }, name) => stunts.find((stunt) => stunt.name === name);

/** What a creature can offer for a stunt: its BP if it is spending against the target, or else its CP on the target. */
export function purseOf(view, name, target) {
  const { brawlers = [], winner, points } = brawlOf(view, name) ?? {};
  const [own, its] = [name, target].map((each) => brawlers.find((brawler) => brawler.name === each));
  const bp = winner === name && its && its.side !== own.side ? points : 0;
  return { unit: bp ? "bp" : "cp", bp, cp: holdOf(view, name, target)?.cp ?? 0 };
}

export const isProne = ({ marks, statuses }) => Boolean(marks.prone) || statuses.includes("prone");

/** A creature, and everyone that a chain of holds and brawls joins it to. */
export function partyOf({ holds, brawls }, name) {
  const ties = [
    ...holds.map(({ holder, target }) => [holder, target]),
    ...brawls.map(({ brawlers }) => brawlers.map((brawler) => brawler.name)),
  ];
  const party = new Set([name]);
  for (const member of party)
    for (const tie of ties) if (tie.includes(member)) tie.forEach((each) => party.add(each));
  return [...party];
}

export function isIncapacitated({ hp, marks, statuses }) {
  return (
    hp <= 0 ||
    STATUSES.paralysis.some((id) => statuses.includes(id)) ||
    ["stunned", "saving", "dying", "unconscious", "knockedOut", "dead"].some((kind) => marks[kind])
  );
}

/** With grips on, a plain hold clings if its holder is a clinger, or under half its victim's width. */
export function clings({ creatures, grips }, { holder, target, kind }) {
  const [{ profile, size }, victim] = [creatures[holder], creatures[target]];
  return grips && kind === "held" && Boolean(profile?.clings || victim.size > 2 * size);
}
