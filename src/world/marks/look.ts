/** What each mark's effect is called, shows and changes. */

import { penaltiesOf, tierOf, totalControl } from "../../rules/control/tiers";
import type { Creature } from "../../rules/creatures/creature";
import type { Penalties } from "../../rules/creatures/sheet";
import type { Ring } from "../../rules/ring";
import type { LastingCondition } from "../../rules/vocabulary";
import type { Addition } from "../../systems/adapter";
import { actorAt } from "../documents";
import { iconPath, MODULE } from "../module";
import { nameFor } from "../secrecy";
import { currentAdapter } from "../system";
import { inert, listPenalties, t, tierName } from "../text";
import type { MarkKind } from "./flag";

export interface Look {
  name: string;
  img: string;
  description: string;
  /** v13 shows an effect's icon only if it has a status, so every mark has one. */
  status: string;
  additions: Addition[];
  penalties?: Penalties;
  /** A number for Status Icon Counters to put on the icon. */
  counter?: number;
}

const TIER_ICONS = 4;

function paragraphs(...lines: string[]): string {
  return lines.map((line) => (line ? `<p>${inert(line)}</p>` : "")).join("");
}

function tierIcon(rank: number, ranks: number): string {
  return `tier-${Math.max(1, Math.ceil((rank / ranks) * TIER_ICONS))}`;
}

function controlLook(ring: Ring, creature: Creature): Look {
  const { tiers } = ring.rules;
  const cp = totalControl(creature);
  const tier = tierOf(ring, creature);
  const penalties = penaltiesOf(ring, creature);
  const actor = actorAt(creature.id);
  const route = actor && currentAdapter()?.route(actor, penalties);
  const [all, byHand] = [listPenalties(penalties), listPenalties(penalties, route?.byHand ?? [])];
  return {
    // Sheets and tooltips show an effect's name as HTML.
    name: t("Effect.holds", { tier: tier ? tierName(tier).replace(/[<>]/g, "") : t("Tier.none"), cp }),
    img: iconPath(tierIcon(tier ? tiers.indexOf(tier) + 1 : 0, tiers.length)),
    description: paragraphs(
      ...creature.body.marks.holds.map((hold) =>
        t("Effect.holder", { name: nameFor(null, hold.holder), cp: hold.cp }),
      ),
      all && t("Effect.penalties", { list: all }),
      byHand && t("Effect.byHand", { list: byHand }),
      t("Effect.ourNumbers"),
    ),
    status: `${MODULE}-control`,
    additions: route?.changes ?? [],
    penalties,
    counter: cp,
  };
}

const ICONS = {
  locks: "locked",
  nonlethal: "nonlethal",
  knockedOut: "knockout",
  stunned: "stun",
  suffocating: "choke",
  dying: "dying",
};

export function lookOf(ring: Ring, creature: Creature, kind: Exclude<MarkKind, LastingCondition>): Look {
  if (kind === "holds") return controlLook(ring, creature);
  const { marks } = creature.body;
  const value = marks[kind];
  const counter =
    typeof value === "number"
      ? value
      : value && typeof value === "object" && "rounds" in value
        ? value.rounds
        : undefined;
  const limbs = marks.locks.map((limb) => t(`Limb.${limb}`)).join(", ");
  const { stunned, suffocating, unconscious } = currentAdapter()?.statuses ?? {};
  const known: Partial<Record<MarkKind, string>> = { stunned, suffocating, knockedOut: unconscious };
  return {
    name: t(`Effect.${kind}`, { count: counter ?? 0, limbs }),
    img: iconPath(ICONS[kind]),
    description: paragraphs(t(`EffectHint.${kind}`)),
    status: known[kind] ?? `${MODULE}-${ICONS[kind]}`,
    additions: [],
    counter,
  };
}
