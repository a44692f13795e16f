/** A card as one user may see it. With no user it is the public version, which the message stores. */

import type { Fact } from "../../rules/ring";
import { owns, type UserDoc } from "../../world/documents";
import { fingerprint } from "../../world/module";
import { knowsNumbers } from "../../world/secrecy";
import { houseRules, setting } from "../../world/settings";
import { inert, listPenalties, lookUp, render, t } from "../../world/text";
import { servingTab } from "../transport/election";
import { countingRolls, grouped } from "./dogpile";
import type { ActionRecord, Card } from "./record";
import { viewRoll } from "./view-roll";

export const NOBODY = "icons/svg/mystery-man.svg";
const COMMENTARY_LINES = 8;
const MAX_PORTRAITS = 4;

/** The lines that announce a move, and the move whose icon each shows. */
const ICONS: Partial<Record<string, string>> = {
  ...Object.fromEntries(
    "grapple grabBack breakFree injure throw grabItem letGo shove pummel shank disarm draw lock finisher"
      .split(" ")
      .map((move) => [move, move]),
  ),
  switchToGrab: "switchCounter",
  switchToFree: "switchCounter",
  hurls: "hurl",
  closes: "brawl",
  closesMany: "brawl",
  joins: "join",
  due: "exchange",
  shankWith: "shank",
  takes: "keep",
  lockItem: "lock",
  finisherNamed: "finisher",
  tapsOut: "tapOut",
  custom: "clinch",
};

export interface ActionView {
  id: string;
  state: ActionRecord["state"];
  notice: string;
  lines: object[];
}

export interface CardView {
  sides: object[];
  actions: ActionView[];
}

/** A pending action whose tab no longer serves is not going to finish. */
export function stateOf({ state, tab }: ActionRecord): ActionRecord["state"] {
  return state === "pending" && tab !== servingTab() ? "interrupted" : state;
}

/** What a tier does, by today's table. */
function tierTip(id: unknown): string {
  const tier = houseRules().tiers.find((each) => each.id === id);
  return tier
    ? `${t("Effect.penalties", { list: listPenalties(tier) || "0" })} ${t("Effect.ourNumbers")}`
    : "";
}

export function viewCard(card: Card, user: UserDoc | null): CardView {
  const cast = new Map(card.cast.map((member) => [member.id, member]));
  const knows = (id: string): boolean =>
    Boolean(cast.get(id)?.open) || (user !== null && knowsNumbers(user, id));

  function seen(id: string): { name: string; img: string } {
    const member = cast.get(id);
    const shown = member && (!member.hidden || (user && owns(user, id)));
    return shown ? member : { name: t("Card.someone"), img: NOBODY };
  }

  function names(ids: string): string {
    return ids
      .split(" ")
      .map((id) => `<strong>${inert(seen(id).name)}</strong>`)
      .join(", ");
  }

  function versus(): string {
    const [creature = "", target = ""] = card.sides.map((ids) => names(ids.join(" ")));
    return t("Card.versus", { creature, target });
  }

  function viewFact(fact: Fact, record: ActionRecord, counts: boolean): object[] {
    const { key, data = {}, roll } = fact;
    if (key === "commentary" && !setting("commentary")) return [];
    const text =
      key === "commentary" ? `Commentary.${(fingerprint(record.id) % COMMENTARY_LINES) + 1}` : `Fact.${key}`;
    const [rank, ranks] = [Number(data.rank), Number(data.ranks)];
    const seesDice = !record.viewers || (user && record.viewers.includes(user.id ?? ""));
    return [
      {
        key,
        icon: ICONS[key],
        html: render(text, fact, names, inert) + (key === "due" ? ` ${versus()}` : ""),
        tip: user && key === "tier" && tierTip(data.tier),
        roll: roll && seesDice && viewRoll(roll, knows, counts),
        secret: roll && !seesDice,
        tier: key === "tier" && {
          pips: Array.from({ length: ranks }, (_, index) => index < rank),
        },
      },
    ];
  }

  function viewAction(record: ActionRecord): ActionView {
    const state = stateOf(record);
    const counting = countingRolls(record.facts, card.sides);
    // What may not have happened is not told, except to the GM who must decide about it.
    const told = state === "done" || state === "undone" || (user?.isGM && state !== "pending");
    return {
      id: record.id,
      state,
      notice: state === "done" ? "" : lookUp(`State.${state}`),
      lines: told
        ? grouped(record.facts).flatMap((fact) => viewFact(fact, record, counting.includes(fact)))
        : [],
    };
  }

  return {
    // An address can hold `[[`, which Foundry would roll, so portraits are drawn but never stored.
    sides: (user ? card.sides : []).map((ids) => ({
      portraits: ids.slice(0, MAX_PORTRAITS).map(seen),
      more: Math.max(0, ids.length - MAX_PORTRAITS),
    })),
    actions: card.actions.map(viewAction),
  };
}
