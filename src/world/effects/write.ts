import { effectFields } from "../../core";
import { isLasting, isSet, type ConditionId, type LastingCondition } from "../../rules/conditions/conditions";
import type { FightState } from "../../rules/fight-state";
import { maybe } from "../../rules/maybe";
import type { Creature } from "../../rules/records";
import { enrol } from "../actors/roster";
import { counterFlags } from "../companions";
import type { ActorDoc } from "../documents";
import { CONDITION_FLAG, FORMAT, iconPath, MODULE } from "../module";
import { change, creation, removal, type Write } from "../steps/writes";
import { fingerprint, same } from "../storage/compare";
import { currentAdapter, isKnownStatus } from "../system";
import { t } from "../text/text";
import { type ConditionFlag, HOLDS_FORMAT, readConditions, type StoredConditionFlag } from "./flag";
import { lookOf, type Look } from "./look";

type EffectData = ActiveEffect.CreateData & { _id: string };

/** The fixed effect id for a kind of condition. Two creations that race then cannot give an actor two such effects. */
function ownId(kind: ConditionId): string {
  return `${MODULE}${kind}`.padEnd(16, "0").slice(0, 16);
}

/** The same effect that the token HUD would make for a status, so that the HUD can also take the effect off. */
async function statusEffect(actor: ActorDoc, kind: LastingCondition): Promise<EffectData> {
  const id = currentAdapter()?.statuses[kind];
  const data = isKnownStatus(id)
    ? (await ActiveEffect.implementation.fromStatusEffect(id)).toObject()
    : {
        _id: null,
        name: t(`Condition.${kind}`),
        img: iconPath("knockout"),
        statuses: [`${MODULE}-${kind}`],
        ...effectFields([]),
      };
  return { ...data, _id: data._id && !actor.effects.has(data._id) ? data._id : ownId(kind) };
}

/**
 * A fingerprint of an effect's look. The fingerprint covers the Foundry version's own effect fields too, because an
 * effect that v13 wrote shows no icon on v14 until it is rewritten.
 */
function stamp(look: Look): number {
  return fingerprint([look, effectFields([])]);
}

/** Whether the effect was put on an unplaced creature that now has a token. */
function hasGainedToken({ scene }: Creature, { token }: ConditionFlag): boolean {
  return scene !== "" && token.startsWith("Actor.");
}

/** Whether an effect's name, text, changes or token no longer match its creature. */
export function isOutdated(fight: FightState, creature: Creature, flag: ConditionFlag): boolean {
  const { kind, look } = flag;
  return (
    !isLasting(kind) &&
    isSet(creature.actorState.conditions[kind]) &&
    (hasGainedToken(creature, flag) || look !== stamp(lookOf(fight, creature, kind)))
  );
}

/**
 * The write, if one is needed, that makes the actor's effect of that kind match the creature's condition. `token` is
 * the id of the creature that a new effect is put on.
 */
export async function conditionWrite(
  fight: FightState,
  creature: Creature,
  actor: ActorDoc,
  kind: ConditionId,
  token: string,
): Promise<Write | undefined> {
  const value = creature.actorState.conditions[kind];
  const present = readConditions(actor).effects.get(kind);
  if (!isSet(value)) return present && removal(present.effect);
  if (present && same(present.flag.value, value) && !isOutdated(fight, creature, present.flag))
    return undefined;

  const flag: Omit<StoredConditionFlag, "look"> = {
    v: kind === "holds" ? HOLDS_FORMAT : FORMAT,
    kind,
    body: creature.actorState.key,
    token: present && !hasGainedToken(creature, present.flag) ? present.flag.token : token,
    value,
  };
  let data: EffectData;
  if (isLasting(kind)) {
    data = await statusEffect(actor, kind);
    data.flags = {
      ...data.flags,
      ...maybe(kind === "dead" && { core: { overlay: true } }),
      [MODULE]: { [CONDITION_FLAG]: { ...flag, look: 0 } },
    };
  } else {
    const look = lookOf(fight, creature, kind);
    const { name, img, description, status, implied = [], additions, penalties, counter } = look;
    const stored: StoredConditionFlag = { ...flag, look: stamp(look), ...maybe(penalties && { penalties }) };
    const flags = {
      [MODULE]: { [CONDITION_FLAG]: stored },
      ...counterFlags(counter),
    };
    const _id = present?.effect.id ?? ownId(kind);
    data = { _id, name, img, description, statuses: [status, ...implied], ...effectFields(additions), flags };
    enrol(creature.actorState.key);
  }

  // An effect with this id may exist already, as when an unlinked token inherits its base actor's effect.
  const { _id, ...changes } = data;
  const existing = actor.effects.get(_id);
  return existing ? change(existing, changes) : creation("ActiveEffect", actor, data);
}
