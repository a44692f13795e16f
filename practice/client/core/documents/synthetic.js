import { applyDelta } from "../data/delta.js";
import { deepClone } from "../data/objects.js";

/** The stored tokens whose actors have been built, by the id of their base actor. */
const built = new Map();

export function buildSyntheticActor(token) {
  const source = applyDelta(token.baseActor._source, token._source.delta);
  if (game.scenes.get(token.parent?.id)?.tokens.get(token.id) === token) {
    built.set(token.actorId, (built.get(token.actorId) ?? new Set()).add(token));
  }
  return new CONFIG.Actor.documentClass(source, { parent: token });
}

/** The actor and its items keep their identity, so references to them stay current. */
export function refreshSyntheticActor(actor, token) {
  actor._source = actor._initializeSource(
    deepClone(applyDelta(token.baseActor._source, token._source.delta)),
  );
  actor.reset();
}

export function rebuildSyntheticActors(baseId) {
  for (const token of [...(built.get(baseId) ?? [])]) token._rebuildActor();
}

export function forgetSyntheticActor(token, baseId) {
  built.get(baseId)?.delete(token);
  if (built.get(baseId)?.size === 0) built.delete(baseId);
}

/** What an unlinked token stores of its actor. */
export class ActorDelta {
  #token;

  constructor(token) {
    this.#token = token;
  }

  get documentName() {
    return "ActorDelta";
  }

  get id() {
    return this.#token.id;
  }

  get parent() {
    return this.#token;
  }

  get syntheticActor() {
    return this.#token.actor;
  }

  get _source() {
    return this.#token._source.delta;
  }

  get system() {
    return deepClone(this._source.system);
  }

  get flags() {
    return deepClone(this._source.flags);
  }

  get items() {
    return this.syntheticActor.items;
  }

  get effects() {
    return this.syntheticActor.effects;
  }

  toObject() {
    return deepClone(this._source);
  }

  update() {
    throw new Error("The practice table does not imitate ActorDelta#update. Update the token's actor.");
  }
}
