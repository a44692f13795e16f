import type { FightState } from "../rules/fight-state";
import type { Barrier } from "../rules/geometry/terrain";
import type { Creature } from "../rules/records";
import { readActorState, type StoredActorState } from "./actors/actor-state";
import { fightsUnplaced, wrestlers } from "./actors/fighters";
import { affectedKeys, scanWorld } from "./actors/roster";
import { combatOn, combatPositionOf } from "./combat/combat";
import {
  actorAt,
  actorByKey,
  type ActorDoc,
  keyOf,
  owns,
  tokenAt,
  type TokenDoc,
  tokensOf,
  type UserDoc,
} from "./documents";
import { placeOnMap } from "./map/backdrop";
import { terrainOf } from "./map/terrain";
import { isInTransit } from "./map/transit";
import { CONDITION_FLAG, MODULE } from "./module";
import { damagedLists, storedBrawls, storedOffers } from "./storage/scene-records";
import { houseRules } from "./storage/settings";
import { currentAdapter, isKnownStatus } from "./system";
import { knowsNumbers } from "./text/secrecy";

export interface StoredCreature extends Creature {
  actorState: StoredActorState;
}

/**
 * The state of the fights, read from Foundry's documents. A snapshot reads each creature when first asked, and the
 * rules then change the snapshot's copy. A snapshot never writes to the world.
 */
export interface WorldSnapshot extends FightState {
  creature(id: string): StoredCreature | undefined;
  /**
   * The creature for an actor's key (see `keyOf`). For a linked actor, that is the token that the actor fights
   * through, if any.
   */
  byKey(key: string): StoredCreature | undefined;
  affected(): StoredCreature[];
  /** The actors that have been read so far, each as one creature. */
  opened(): StoredCreature[];
}

function knownToken({ id }: Creature): TokenDoc {
  const token = tokenAt(id);
  if (!token) throw new Error(`${id} is not on a scene`);
  return token;
}

export function readWorld(user: UserDoc = game.user): WorldSnapshot {
  const adapter = currentAdapter();
  const creatures = new Map<string, StoredCreature | undefined>();
  const actors = new Map<string, StoredCreature>();

  const wallsFound = new Map<string, Barrier[]>();

  function read(id: string): StoredCreature | undefined {
    const actor = actorAt(id);
    if (!actor) return undefined;
    const token = tokenAt(id);
    const first = actors.get(keyOf(actor));
    const actorState = first?.actorState ?? readActorState(actor, id, adapter);
    const squares = (token?._source ?? actor.prototypeToken).width ?? 1;
    const found = {
      id,
      scene: token?.parent?.id ?? "",
      place: token && placeOnMap(token),
      squares,
      actorState,
    };
    if (!first) actors.set(actorState.key, found);
    return found;
  }

  function creature(id: string): StoredCreature | undefined {
    if (!creatures.has(id)) creatures.set(id, read(id));
    return creatures.get(id);
  }

  let wrestling: string[] | undefined;
  function isUnplaced(actor: ActorDoc): boolean {
    return fightsUnplaced(actor, () => (wrestling ??= wrestlers()));
  }

  function byKey(key: string): StoredCreature | undefined {
    const actor = actorByKey(key);
    if (!actor || actors.has(key)) return actors.get(key);
    const tokens = tokensOf(actor).map(({ uuid }) => uuid);
    if (!tokens.length || isUnplaced(actor)) return creature(key);
    const named = actor.effects.map((effect) =>
      foundry.utils.getProperty(effect, `flags.${MODULE}.${CONDITION_FLAG}.token`),
    );
    // The newest effect decides the token, since an old effect may name a token on a scene that the party has long
    // left.
    const [latest] = named.toReversed().flatMap((name) => tokens.filter((uuid) => uuid === name));
    return creature(latest ?? tokens[0] ?? key);
  }

  // The roster's actors come first, so that lists keep their order whichever creature was asked for first.
  let enrolled: StoredCreature[] | undefined;
  function affected(): StoredCreature[] {
    enrolled ??= affectedKeys().flatMap((key) => byKey(key) ?? []);
    return [...new Set([...enrolled, ...actors.values()])];
  }

  function onScene(key: string, scene: string | undefined): StoredCreature | undefined {
    const found = byKey(key);
    if (!found || scene === undefined || found.scene === scene) return found;
    const { actor, stored, fallen } = found.actorState;
    const tokens = tokensOf(actor);
    const token = tokens.find(({ parent }) => parent?.id === scene);
    if (token) return creature(token.uuid);
    // What an actor has from a token that is now deleted belongs to no scene's fights.
    const isFromUnplaced =
      fallen.some((item) => !item.scene) ||
      (!tokens.length && [...stored.effects.values()].some(({ flag }) => flag.token === key));
    return isFromUnplaced || isUnplaced(actor) ? creature(key) : undefined;
  }

  return {
    rules: houseRules(),
    force: false,
    modifier: 0,
    advantage: 0,
    isGm: user.isGM,
    owns: ({ id }) => owns(user, id),
    isPlayers: ({ id }) => Boolean(actorAt(id)?.hasPlayerOwner),
    hasRests: Boolean(adapter?.restHook),
    hasStatus: isKnownStatus,
    systemDealsWithFalls: adapter?.dealsWithFalls?.() ?? false,
    brawls: storedBrawls.all(),
    offers: storedOffers.all(),
    creature,
    byKey,
    affected,
    affectedOn: (scene, lasting) =>
      (lasting ? scanWorld(true) : affectedKeys())
        .flatMap((key) => onScene(key, scene) ?? [])
        .filter((each) => !each.actorState.frozen),
    baseOf: ({ id }) => byKey(actorAt(id)?.token?.baseActor?.uuid ?? ""),
    combatOn: (scene) => combatOn(scene)?.id ?? undefined,
    isRunning: (id) => Boolean(game.combats.get(id)?.started),
    isDamaged: (scene) => [scene, ""].some((each) => damagedLists(each).length > 0),
    opened: () => [...actors.values()],
    now: ({ id }, kept) => combatPositionOf(id, kept),
    terrain: (each) =>
      terrainOf(
        knownToken(each),
        () => new Map([...creatures].map(([id, read]) => [tokenAt(id), read?.place])),
        wallsFound,
      ),
    isInTransit,
    knows: ({ id }) => knowsNumbers(user, id),
  };
}

/** The creatures for ids that may each be an actor's key or a token's UUID. Creatures that are gone are left out. */
export function creaturesFor(snapshot: WorldSnapshot, ids: string[]): StoredCreature[] {
  return [...new Set(ids)].flatMap((id) => snapshot.byKey(id) ?? snapshot.creature(id) ?? []);
}
