import { patiently, showError } from "../failure";
import { templatePath } from "../module";

const NAMES = [
  "card",
  "panel",
  "button",
  "odds",
  "icon",
  "effects",
  "ruling",
  "welcome",
  "candidates",
] as const;
type Name = (typeof NAMES)[number];
type Template = (context: object) => string;

const compiled = new Map<Name, Template>();
const waiting: (() => void)[] = [];
let loading: Promise<void> | undefined;

/**
 * Loads the templates once, and registers each as the partial `clinch-<name>`. After a failure, the next call tries
 * again.
 */
export function loadTemplates(): Promise<void> {
  return (loading ??= patiently(
    Promise.all(
      NAMES.map(async (name) => {
        const template: unknown = await foundry.applications.handlebars.getTemplate(
          templatePath(name),
          `clinch-${name}`,
        );
        compiled.set(name, template as Template);
      }),
    ),
  ).then(
    () => waiting.splice(0).forEach((task) => task()),
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  ));
}

/** Runs `task` once the templates have loaded. If loading fails, the task waits for a later attempt to succeed. */
export function whenTemplatesLoad(task: () => void): void {
  waiting.push(task);
  loadTemplates().catch(showError);
}

export function templatesLoaded(): boolean {
  return compiled.size === NAMES.length;
}

/** Renders a template synchronously, unlike Foundry's `renderTemplate`, so that a card is whole when first shown. */
export function fill(name: Name, context: object): string {
  return compiled.get(name)?.(context) ?? "";
}
