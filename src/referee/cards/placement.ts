/** Which card an action belongs on. */

import type { Brawl } from "../../rules/brawl/brawl";
import type { Creature } from "../../rules/creatures/creature";
import { ledger } from "./ledger";
import type { Placement } from "./post";
import type { Entry } from "./record";

/** A card is rewritten whole each time it grows, so it cannot grow for ever. */
const MAX_ACTIONS = 30;

function growable(entry: Entry | undefined): string | undefined {
  return entry && entry.card.actions.length < MAX_ACTIONS ? entry.messageId : undefined;
}

export function onPairCard([creature, other]: Creature[], grow = false): Placement {
  const subject = [creature?.body.key, other?.body.key].sort().join(" ");
  const onto = grow ? growable(ledger().bySubject.get(subject)) : undefined;
  return { kind: "control", subject, sides: [[creature?.id ?? ""], [other?.id ?? ""]], onto };
}

/** One exchange is one card that grows. An exchange starts a new one, unless it fills the card that called for it. */
export function onBrawlCard(brawl: Brawl, grow: "always" | "ifDue" | "never"): Placement {
  const latest = ledger().bySubject.get(brawl.id);
  const due = latest?.card.actions.every(({ auto }) => auto);
  const sides = [0, 1].map((side) => brawl.brawlers.filter((each) => each.side === side).map(({ id }) => id));
  const onto = grow === "always" || (grow === "ifDue" && due) ? growable(latest) : undefined;
  return { kind: "brawl", subject: brawl.id, sides, onto };
}

/** A card that offers everything open to one creature. */
export function onTurnCard(creature: Creature, kind: "turn" | "news", whisper?: string[]): Placement {
  return { kind, subject: creature.body.key, sides: [[creature.id]], whisper };
}

export function onPlainCard(kind: "news" | "ruling", whisper?: string[]): Placement {
  return { kind, subject: "", sides: [], whisper };
}
