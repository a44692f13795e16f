/**
 * Turns a spec (a move's description of one of its buttons) into a button that knows whether it is available, and sends
 * the request.
 */

import type { Result } from "../../public";
import { revisionOf } from "../../referee/reads";
import { judge } from "../../referee/requests/prepare";
import { placedPair } from "../../rules/geometry/placed";
import type { ButtonSpec, Label, Slots } from "../../rules/moves/buttons";
import { isOffered, type Move, type MoveFace } from "../../rules/moves/define";
import { MOVES } from "../../rules/moves/registry";
import type { Pair } from "../../rules/records";
import type { Verdict } from "../../rules/refusal";
import { t } from "../../world/text/text";
import type { Values } from "../drawing/drawing";
import { iconOf } from "../drawing/icons";
import type { FightView } from "../fight-view";
import { pickLanding } from "../map/aim";
import { type MoveRequest, perform } from "../requests";
import { typedNumber } from "../table-options";
import { confirm } from "../windows/prompts";
import { type Button, type Face, faceOf, labelText, whyNot } from "./button";

type Fields = Record<string, unknown>;

export function specsOf<PurchaseSpec>(
  given: PurchaseSpec | PurchaseSpec[] | false | undefined,
): PurchaseSpec[] {
  return given ? (Array.isArray(given) ? given : [given]) : [];
}

/**
 * Makes the function that sends a button's request. Unless the spec is `timeless`, the request carries the revision (a
 * fingerprint of the creature's holds and brawl) that the button was drawn for. The referee then refuses a press that
 * another user's move has overtaken.
 */
function sender(
  fight: FightView,
  move: Move,
  spec: ButtonSpec<Fields>,
): (more?: object, aims?: ButtonSpec["aims"]) => Promise<Result | null> {
  const { creature, target }: Partial<Pair> = spec.args;
  const revision = creature && !spec.timeless ? revisionOf(fight, creature) : undefined;
  return async (more, aims = spec.aims) => {
    if (spec.confirm && !(await confirm(labelText(fight, spec.confirm)))) return null;
    const isPossible = (now: FightView): boolean => !judge(now, move, { ...spec.args, ...more });
    // A request that would be refused is sent unaimed, so that the user hears why before aiming.
    const aimed = aims && creature && target && isPossible(fight) && placedPair({ creature, target });
    const feet = typeof aims === "object" ? aims.feet : undefined;
    const toward = aimed ? await pickLanding(fight, aimed, { feet, isPossible }) : undefined;
    if (toward === null) return null;
    // The move's own definition has given these fields, and the compiler has checked them there.
    return perform({
      requests: [{ action: move.id, fields: { ...spec.args, ...more, toward, revision } } as MoveRequest],
    });
  };
}

/** A single choice needs no menu. If no choice is available, the menu shows the first choice's reason. */
function asMenu(button: Button, choices: Button[]): Button {
  const [first] = choices;
  if (choices.every(({ why }) => why)) return { ...button, why: first?.why, isDear: first?.isDear };
  return choices.length === 1 ? { ...button, note: first?.label, run: first?.run } : { ...button, choices };
}

const WANTS_POINTS = ["needsCp", "needsHalfHp", "needsOverHalfHp", "dragLoose", "needsPoints"];

function judged(fight: FightView, verdict: Verdict): Pick<Button, "why" | "isDear"> {
  return { why: whyNot(fight, verdict), isDear: WANTS_POINTS.includes(verdict?.key ?? "") };
}

export function buttonFrom(fight: FightView, move: Move, spec: ButtonSpec<Fields>, face: Face): Button {
  const text = (label?: Label): string | undefined =>
    label === undefined ? undefined : labelText(fight, label);
  const send = sender(fight, move, spec);
  const fields = spec.form?.map((field) => ({ ...field, label: labelText(fight, field.label) }));
  const read = (values: Values): object =>
    Object.fromEntries(
      (fields ?? []).map(({ name, range }) => [name, range ? typedNumber(values[name]) : values[name]]),
    );
  const { buys: says, price, unit } = spec;
  const buys = says && ((paid: number): string => labelText(fight, says(paid)));
  const button: Button = {
    key: spec.key ?? face.key,
    icon: face.icon,
    label: text(spec.label) ?? face.label,
    buys,
    under: spec.under,
    unit: unit && t(`Unit.${unit}`),
    rule: text(spec.rule) ?? face.rule,
    note: text(spec.note),
    price,
    odds: spec.odds,
    wide: spec.wide,
    rolls: spec.rolls ?? move.rolls,
    form: fields && {
      fields,
      submit: text(spec.submit?.label),
      aiming: text(spec.submit?.aiming),
      run: (values, aims) => send(read(values), aims),
    },
  };
  const choices = spec.choices?.map(({ key, label, rule, note, price: dice, args }) => ({
    key,
    label: labelText(fight, label),
    rule: text(rule),
    note: text(note),
    price: dice,
    ...judged(fight, judge(fight, move, { ...spec.args, ...args })),
    rolls: move.rolls,
    run: () => send(args),
  }));
  if (spec.opens && choices?.length) return asMenu(button, choices);

  const { why, isDear } = judged(fight, spec.empty ?? judge(fight, move, spec.args));
  // A primary button is the one that the fight is waiting for, so an unavailable primary button shows its reason as a
  // visible note.
  const emphasis = spec.primary && (why ? { note: why } : { primary: true });
  return { ...button, ...emphasis, why, isDear, choices, run: spec.opens ? undefined : () => send() };
}

/** The specs of a move's buttons for one slot. A move whose extra is off keeps only the buttons that end something. */
export function specsAt<Slot extends keyof Slots>(
  fight: FightView,
  move: Move,
  slot: Slot,
  subject: Slots[Slot],
): ButtonSpec<Fields, MoveFace>[] {
  const specs = specsOf(move.buttons?.[slot]?.(fight, subject));
  return isOffered(fight, move) ? specs : specs.filter(({ ends }) => ends);
}

export function moveButton(fight: FightView, move: Move, spec: ButtonSpec<Fields, MoveFace>): Button {
  return buttonFrom(
    fight,
    move,
    spec,
    faceOf(spec.face ?? (move.id as MoveFace), spec.icon ?? iconOf(move).file),
  );
}

/** The buttons that all the moves offer for one slot. A slot is a place where buttons are drawn, such as `pair`. */
export function buttonsAt<Slot extends keyof Slots>(
  fight: FightView,
  slot: Slot,
  subject: Slots[Slot],
): Button[] {
  return MOVES.flatMap((move) =>
    specsAt(fight, move, slot, subject).map((spec) => moveButton(fight, move, spec)),
  );
}
