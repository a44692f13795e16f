/**
 * The setup window for a game system that Clinch cannot read by itself. The GM picks which fields of a sample actor
 * hold its HP, AC and other numbers.
 */

import { NO_PENALTIES } from "../../rules/creatures/penalties";
import { configuredAdapter } from "../../systems/configured";
import { findAdapter } from "../../systems/registry";
import { guessMap, numberPaths, type SystemMap } from "../../systems/system-map";
import { actorAt, type ActorDoc } from "../../world/documents";
import { saveSystemMap, systemMap } from "../../world/system";
import { t } from "../../world/text/text";
import type { Values } from "../drawing/drawing";
import { selectedIds } from "../starting/selection";
import { showWindow, type WindowSpec } from "./window";

/** The numbers that the GM picks a path for. A `toggle` is the checkbox that says how to read that number. */
const FIELDS = [
  { path: "hpValue", required: true },
  { path: "hpMax", required: true },
  { path: "ac", required: true, toggle: "acDescending" },
  { path: "attack", toggle: "attackIsThac0" },
  { path: "strength", toggle: "strengthIsScore" },
  { path: "save", toggle: "saveIsBonus" },
] as const;

function mapIn(values: Values, earlier: SystemMap): SystemMap {
  const map = { ...earlier };
  for (const field of FIELDS) {
    map[field.path] = String(values[field.path] ?? "");
    if ("toggle" in field) map[field.toggle] = values[field.toggle] === true;
  }
  return map;
}

function preview(actor: ActorDoc, map: SystemMap): string {
  const stats = configuredAdapter(map).read(actor, NO_PENALTIES);
  const shown = (value: number | null | undefined): string | number => value ?? "?";
  return t("Setup.preview", {
    name: actor.name,
    hp: shown(stats?.hp.value),
    max: shown(stats?.hp.max),
    ac: shown(stats?.ac),
    attack: shown(stats?.attack),
    strength: shown(stats?.strength),
    save: shown(stats?.save?.value),
  });
}

function contextFor(actor: ActorDoc, map: SystemMap): object {
  const numbers = numberPaths(actor);
  return {
    preview: preview(actor, map),
    actors: game.actors.map(({ id, name }) => ({ id, name, selected: id === actor.id })),
    fields: FIELDS.map((field) => {
      const chosen = map[field.path];
      // A path that this sample actor lacks is kept, since it may be right for other actors.
      const kept =
        chosen && !numbers.some(({ path }) => path === chosen) ? [{ path: chosen, value: "?" }] : [];
      return {
        name: field.path,
        label: t(`Stat.${field.path === "ac" ? "acAsShown" : field.path}`),
        options: [...kept, ...numbers].map((number) => ({ ...number, selected: number.path === chosen })),
        toggle: "toggle" in field && {
          name: field.toggle,
          label: t(`Setup.${field.toggle}`),
          checked: map[field.toggle],
        },
      };
    }),
  };
}

function faultIn(map: SystemMap): string | undefined {
  const missing = FIELDS.find((field) => "required" in field && !map[field.path]);
  if (missing) return t("Setup.missing", { stat: t(`Stat.${missing.path}`) });
  for (const [index, { path }] of FIELDS.entries()) {
    const twin = FIELDS.slice(0, index).find((other) => "required" in other && map[path] === map[other.path]);
    if (twin) return t("Setup.twice", { stat: t(`Stat.${twin.path}`), other: t(`Stat.${path}`) });
  }
  return undefined;
}

export function systemSetupWindow(): WindowSpec {
  const own = findAdapter(game.system.id);
  const selected = game.actors.get(actorAt(selectedIds()[0] ?? "")?.id ?? "") ?? [];
  const sample = [selected, game.actors.contents].flat().find((each) => !own || own.isUnreadable?.(each));
  const frame = { name: "system-setup", title: t("Setting.systemSetup"), width: 500 };
  if (!sample) {
    const notice = t(own ? "Setup.notNeeded" : "Setup.noActors", { system: game.system.title });
    return { ...frame, context: () => ({ notice }) };
  }
  let actor: ActorDoc = sample;
  let map = systemMap() ?? guessMap(actor);

  return {
    ...frame,
    context(_fight, values) {
      if (values.actor !== undefined) map = mapIn(values, map);
      const picked = game.actors.get(String(values.actor)) ?? actor;
      if (picked !== actor && !map.hpValue) map = guessMap(picked);
      actor = picked;
      const { title: system, version } = game.system;
      const why = own && t("Refusal.unreadable", { creature: sample.name, system, version });
      return { ...contextFor(actor, map), why };
    },
    async onSubmit(values) {
      map = mapIn(values, map);
      const fault = faultIn(map);
      if (!fault) await saveSystemMap(map);
      return fault ?? true;
    },
  };
}

export function showSystemSetup(): Promise<void> {
  return showWindow(systemSetupWindow());
}
