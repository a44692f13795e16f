/**
 * Adds the GM's Seize button to a roll made from the sheet of a monster that has a grip (an attack that holds on a
 * hit).
 */
import { hasGrip, playsGrip } from "../../rules/control/grips";
import { isIncapacitated } from "../../rules/creatures/creature";
import { get } from "../../systems/reading/values";
import { rawFlag, tokenAt, tokensOf } from "../../world/documents";
import { readWorld } from "../../world/snapshot";
import { fill, templatesLoaded, whenTemplatesLoad } from "../../world/text/templates";
import { t } from "../../world/text/text";
import { type Button, faceOf } from "../buttons/button";
import { attachButtons } from "../buttons/attach";
import { buttonsAt } from "../buttons/from-spec";
import { Drawing } from "../drawing/drawing";
import { redrawSoon, show } from "../drawing/live";
import type { FightView } from "../fight-view";
import { isOffMap } from "../starting/candidates";
import { engage } from "../starting/engage";
import { targetedIds, viewedScene } from "../starting/selection";

type Message = ChatMessage.Implementation;

/** Some systems post a roll as markup alone, and a saving throw's card has no roll at all. */
function isFromSheet(message: Message): boolean {
  if (get(message, "flags.core.initiativeRoll")) return false;
  return (
    message.rolls.length > 0 || game.system.id in message.flags || /dice-|chat-card/.test(message.content)
  );
}

function speakerOf({ speaker: { scene, token, actor } }: Message): string | undefined {
  const linked = game.actors.get(actor ?? "");
  const own = tokenAt(`Scene.${scene}.Token.${token}`);
  const placed = own ?? (linked && tokensOf(linked).find(({ parent }) => parent === viewedScene()));
  // A roll that names a deleted token was not made by that token's base actor.
  return (placed ?? (token ? undefined : linked))?.uuid;
}

function seizeButtons(fight: FightView, id: string): Button[] {
  const creature = fight.creature(id);
  if (!creature || !playsGrip(fight, creature) || isIncapacitated(creature)) return [];
  const targets = targetedIds().flatMap((target) => (target !== id && fight.creature(target)) || []);
  if (!targets.length) {
    const face = { ...faceOf("seize", "seize"), wide: true };
    return [isOffMap([id]) ? { ...face, run: () => engage([id]) } : { ...face, why: t("Refusal.targetFoe") }];
  }
  return targets.flatMap((target) => buttonsAt(fight, "gmGrip", { creature, target }));
}

export function onRenderRoll(message: Message, html: HTMLElement): void {
  if (!game.user.isGM || rawFlag(message, "card") !== undefined || !isFromSheet(message)) return;
  // The chat log is drawn before `ready`, when no sheet can be read yet.
  if (!game.ready) return void Hooks.once("ready", () => onRenderRoll(message, html));
  const id = speakerOf(message);
  const creature = id && readWorld().creature(id);
  if (!creature || !hasGrip(creature)) return;

  const element = html.ownerDocument.createElement("div");
  element.className = "clinch clinch-card clinch-seize";
  html.append(element);
  const drawing = new Drawing(element, redrawSoon);
  const presenter = attachButtons(drawing, message.id ?? "");
  function draw(fight: () => FightView): void {
    presenter.reset();
    drawing.paint(
      fill("panel", presenter.viewPanel({ key: "seize", buttons: seizeButtons(fight(), id ?? "") })),
    );
  }
  if (templatesLoaded()) show({ element, draw });
  else whenTemplatesLoad(() => show({ element, draw }));
}
