import type { Move } from "../ring";
import type { Creature } from "./creature";
import type { Corrections, Overrides } from "./profile";

/** What the start dialog may correct. Players may correct only their own `limbs`. */
export interface Correction extends Pick<Overrides, "limbs" | "naturalWeapon" | "smallWeapons"> {
  creature: Creature;
}

/** The move, checked and rolled with these corrections, which are then remembered. */
export function corrected<Args>(move: Move<Args>): Move<Args & { corrections?: Correction[] }> {
  return {
    check(ring, args) {
      for (const { creature, smallWeapons, ...fields } of args.corrections ?? []) {
        Object.assign(creature.body.profile, fields);
        if (smallWeapons) creature.body.overrides.smallWeapons = smallWeapons;
      }
      return move.check(ring, args);
    },

    play(bout, args) {
      for (const { creature, ...fields } of args.corrections ?? []) {
        bout.cause({ kind: "profile", creature: creature.id, fields });
        if (fields.limbs !== undefined) bout.tell("limbs", { creature, limbs: fields.limbs });
      }
      return move.play(bout, args);
    },
  };
}

/** HP are the sheet's own, so they are written there. */
export const setProfile: Move<{
  creature: Creature;
  profile: Corrections & { hp?: { value?: number; max?: number } };
}> = {
  check: () => undefined,

  play(bout, { creature, profile: { hp, ...fields } }) {
    if (hp) bout.cause({ kind: "hp", creature: creature.id, ...hp });
    if (Object.keys(fields).length) bout.cause({ kind: "profile", creature: creature.id, fields });
    bout.tell("setProfile", { creature });
  },
};
