/** The GM's window for putting creatures in a restraint. */
import type { Result } from "../../public";
import { judge } from "../../referee/requests/prepare";
import { decline } from "../../referee/transport/client";
import { RESTRAINT_KINDS } from "../../rules/conditions/values";
import { RESTRAINTS } from "../../rules/control/restraints";
import { isOffered } from "../../rules/moves/define";
import { type FieldsOf, knownMove } from "../../rules/moves/registry";
import { restrain } from "../../rules/moves/rulings/restraints";
import { refuse } from "../../rules/refusal";
import { t } from "../../world/text/text";
import { type Button, faceOf, whyNot } from "../buttons/button";
import type { FightView } from "../fight-view";
import { act } from "../requests";
import { isOffMap } from "../starting/candidates";
import { selectedIds, targetedIds } from "../starting/selection";
import { typedNumber } from "../table-options";
import { pickCreature } from "./pick";
import { showWindow } from "./window";

type Fields = Omit<FieldsOf<"restrain">, "targets">;

/** The targeted tokens, or with no targets, the selected tokens, or else the creature that was picked. */
function victims(picked: string[] = []): string[] {
  return [targetedIds(), selectedIds()].find((ids) => ids.length) ?? picked;
}

/** With no map and no victims, the GM picks one. Null says that the GM closed the list. */
async function pickVictim(): Promise<string[] | null> {
  if (victims().length || !isOffMap()) return [];
  const picked = await pickCreature({ question: t("Start.which") });
  return picked === null ? null : [picked];
}

async function restrainAll(targets: string[], { kind, name, cp, ac }: Fields): Promise<Result> {
  return targets.length
    ? act("restrain", { targets, kind, name, cp, ac })
    : decline(refuse("invalid", "selectToken"));
}

export async function restrainVictims(fields: Fields): Promise<Result | null> {
  const picked = await pickVictim();
  return picked && restrainAll(victims(picked), fields);
}

function whyNotThem(fight: FightView, targets: string[]): string | undefined {
  return targets.length
    ? whyNot(fight, judge(fight, knownMove(restrain.id), { targets, kind: "net" }))
    : t("Refusal.selectToken");
}

/** The window follows changes to the selection and the targets while it is open. */
export async function showRestrain(): Promise<void> {
  const picked = await pickVictim();
  if (!picked) return;
  await showWindow({
    name: "restrain",
    title: t("Move.restrain"),
    width: 400,
    context: (fight) => ({
      why: whyNotThem(fight(), victims(picked)),
      names: victims(picked)
        .map((id) => fight().nameOf({ id }))
        .join(", "),
      kinds: RESTRAINT_KINDS.map((kind) => {
        const { dice = t("Restraint.overHp"), ac } = RESTRAINTS[kind];
        return { kind, label: t(`Restraint.${kind}`), numbers: t("Restraint.numbers", { cp: dice, ac }) };
      }),
    }),
    async onSubmit(values, button) {
      const result = await restrainAll(victims(picked), {
        kind: RESTRAINT_KINDS.find((kind) => kind === button),
        name: String(values.name).trim() || undefined,
        cp: typedNumber(values.cp),
        ac: typedNumber(values.ac),
      });
      return result.ok || result.message;
    },
  });
}

export function restrainButton(fight: FightView): Button[] {
  return isOffered(fight, restrain) ? [{ ...faceOf("restrain", "net"), run: showRestrain }] : [];
}
