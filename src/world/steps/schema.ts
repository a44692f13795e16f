/** The shape of each kind of step in a card's journal. A journal that does not match is never acted on. */

import * as v from "valibot";
import { CONDITION_IDS, definitionOf } from "../../rules/conditions/conditions";
import { houseMoveArg } from "../../rules/house-moves/house-move";
import { same } from "../storage/compare";
import { storedBrawls, storedOffers, type SceneList } from "../storage/scene-records";
import type { Part, Step } from "./steps";
import { fromStoredKeys } from "./stored-keys";

const text = v.string();
const texts = v.array(text);
const point = v.looseObject({ x: v.number(), y: v.number() });
const vitals = v.looseObject({});
const houseMove = v.nullable(houseMoveArg.schema);
const documentData = v.looseObject({ _id: v.nullable(text) });

/** The schema of one kind of step: its own fields, and the notes that a journal keeps on any step. */
function step<const Kind extends Part["kind"], Fields extends v.ObjectEntries>(kind: Kind, fields: Fields) {
  return v.looseObject({
    kind: v.literal(kind),
    fate: v.optional(v.picklist(["missed", "unsure"])),
    undo: v.optional(v.array(v.lazy((): v.GenericSchema => part))),
    ...fields,
  });
}

const conditionSteps = CONDITION_IDS.map((id) => {
  const kind = definitionOf(id).value;
  const value = v.union([kind.schema, v.custom((stored) => same(stored, kind.none()))]);
  return step("condition", {
    actorKey: text,
    token: text,
    condition: v.literal(id),
    before: value,
    after: value,
  });
});

function sceneRecord<Entry>({ entry }: SceneList<Entry>) {
  return { scene: text, id: text, before: v.nullable(entry), after: v.nullable(entry) };
}

const existence = { parent: text, type: v.picklist(["ActiveEffect", "Item", "Token"]), data: documentData };

const SHAPES = {
  brawl: step("brawl", sceneRecord(storedBrawls)),
  create: step("create", existence),
  damage: step("damage", {
    actorKey: text,
    blow: v.looseObject({ amount: v.number() }),
    before: vitals,
    after: v.optional(vitals),
    shares: v.optional(v.array(v.number())),
  }),
  delete: step("delete", existence),
  sideEffects: step("sideEffects", {
    actorKey: text,
    had: texts,
    defeated: texts,
    statuses: texts,
    seen: v.optional(v.object({ added: texts, removed: v.array(documentData), fell: texts })),
  }),
  condition: v.variant("condition", conditionSteps),
  houseMove: step("houseMove", { id: text, before: houseMove, after: houseMove }),
  move: step("move", { token: text, before: point, after: point }),
  offer: step("offer", sceneRecord(storedOffers)),
  pile: step("pile", { scene: text, id: text, position: point }),
  sweep: step("sweep", { actorKey: text }),
  update: step("update", {
    uuid: text,
    changes: v.array(v.looseObject({ path: text, creates: v.optional(text) })),
  }),
} satisfies Record<Part["kind"], v.GenericSchema>;

const part = v.variant("kind", Object.values(SHAPES));
const half = v.variant("kind", [SHAPES.create, SHAPES.delete, SHAPES.update]);
const transfer = v.object({ kind: v.literal("transfer"), gain: half, loss: half });

const journal: v.GenericSchema = v.pipe(
  text,
  v.parseJson(),
  v.transform(fromStoredKeys),
  v.array(v.variant("kind", [part, transfer])),
);

/** The steps in a journal's JSON text, or undefined if any step is damaged. */
export function parseSteps(json: string): Step[] | undefined {
  const parsed = v.safeParse(journal, json, { abortEarly: true });
  // A condition's id decides the type of its values, which the schema checks but cannot tell the compiler.
  return parsed.success ? (parsed.output as Step[]) : undefined;
}
