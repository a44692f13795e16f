import { templatePath } from "../../world/module";
import { same } from "../../world/storage/compare";
import { houseRules } from "../../world/storage/settings";
import { loadTemplates } from "../../world/text/templates";
import { Drawing, readValues, type Values } from "../drawing/drawing";
import { redrawNow, redrawSoon, show } from "../drawing/live";
import { isEnter, isEscape } from "../drawing/repeats";
import type { FightView } from "../fight-view";
import { selectedIds, targetedIds } from "../starting/selection";
import { clearOptionsSetIn } from "../table-options";
import { keepOnScreen } from "./on-screen";
import { followTheme } from "./theme";

export interface WindowSpec {
  /** The name of the window and of its template. Opening a window closes any other of the same name. */
  name: string;
  title: string;
  width: number;
  /** A fixed position, for a window that grows and so cannot be centred. */
  corner?: { top: number; left: number };
  /**
   * Gives the template's data at every redraw, from what the fields hold. Returning undefined closes the window. Every
   * template also gets `rules`, the settings in force.
   */
  context(fight: () => FightView, values: Values): object | undefined;
  /** Called once, before the first drawing. */
  onCreate?(drawing: Drawing): void;
  /**
   * Whether the search field or first submit button gets the focus when the window opens, and again if a submit
   * leaves nothing focused. A button with `data-aside` is passed over.
   */
  takesFocus?: boolean;
  /**
   * `button` is the value of the pressed button. Returning true closes the window, and returned text is shown as an
   * error.
   */
  onSubmit?(values: Values, button: string, drawing: Drawing): Promise<boolean | string> | boolean | string;
  onClose?(): void;
}

type Template = (context: object) => string;

const open = new Map<string, ClinchWindow>();

/** Everything that a user could change to correct a refused form. */
function inputsOf(form: HTMLElement): unknown {
  return [readValues(form), selectedIds(), targetedIds()];
}

/**
 * Each of Clinch's windows is one form, drawn from one template and redrawn in place as the world and the fields
 * change.
 */
class ClinchWindow extends foundry.applications.api.ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["clinch", "clinch-window"],
    window: { icon: "fa-solid fa-hand-fist", resizable: true },
    form: { closeOnSubmit: false },
  };

  private busy = false;
  /** The last refusal, and the inputs that were refused. */
  private refusal?: { text: string; inputs: unknown };
  private drawing?: Drawing;
  private stopWatching: (() => void)[] = [];

  constructor(private readonly spec: WindowSpec) {
    super({
      id: `clinch-${spec.name}`,
      window: { title: spec.title },
      position: { width: spec.width, ...spec.corner },
      form: { handler: (event: Event) => this.onSubmit(event) },
    });
  }

  protected override async _renderHTML(): Promise<Template> {
    const { name } = this.spec;
    const last = open.get(name);
    if (last !== this) await last?.close({ animate: false });
    open.set(name, this);
    const [template] = await Promise.all([
      foundry.applications.handlebars.getTemplate(templatePath(name)),
      loadTemplates(),
    ]);
    return template;
  }

  protected override _replaceHTML(template: Template, content: HTMLElement): void {
    if (this.drawing) return redrawSoon();
    const drawing = (this.drawing = new Drawing(content, redrawSoon));
    this.spec.onCreate?.(drawing);
    content.addEventListener("keydown", (event) => this.onKey(event, drawing));
    const draw = (fight: () => FightView): void => {
      if (open.get(this.spec.name) !== this) return;
      const context = this.spec.context(fight, readValues(content));
      if (this.refusal && !same(this.refusal.inputs, inputsOf(content))) this.refusal = undefined;
      if (context) drawing.paint(template({ ...context, rules: houseRules(), error: this.refusal?.text }));
      else if (!this.busy) void this.close();
    };
    show({
      element: content,
      draw(fight) {
        const read = readValues(content);
        draw(fight);
        // `context` reads the fields, so a drawing that adds or changes a field needs a second.
        if (!same(read, readValues(content))) draw(fight);
      },
    });
  }

  protected override async _onFirstRender(context: object, options: object): Promise<void> {
    await super._onFirstRender(context, options);
    this.stopWatching = [
      followTheme(this.element),
      keepOnScreen(this.element, (top) => void this.setPosition({ top })),
    ];
    this.takeFocus();
    redrawSoon();
  }

  private takeFocus(): void {
    if (!this.spec.takesFocus) return;
    this.drawing?.root
      .querySelector<HTMLElement>(".clinch-search, button[type=submit]:not([disabled], [data-aside])")
      ?.focus();
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    for (const stop of this.stopWatching) stop();
    if (open.get(this.spec.name) === this) open.delete(this.spec.name);
    if (this.drawing) clearOptionsSetIn(this.drawing);
    this.spec.onClose?.();
    redrawSoon();
  }

  /**
   * Escape closes the window, since Foundry ignores keys in a text field. Enter in a field presses the button that the
   * nearest `data-enter` names, or else the window's first main button. The browser would press whichever button came
   * first.
   */
  private onKey(event: KeyboardEvent, drawing: Drawing): void {
    const target = event.target as HTMLElement;
    if (isEscape(event) && !target.closest(".clinch-drawer input")) {
      event.stopPropagation();
      drawing.typed.clear();
      void this.close();
    }
    if (!isEnter(event) || !target.matches("input, select")) return;
    event.preventDefault();
    // What was just typed may have changed the buttons.
    redrawNow();
    const meant = target.closest<HTMLElement>("[data-enter]")?.dataset.enter;
    drawing.root.querySelector<HTMLElement>(meant ? `button[value="${meant}"]` : ".clinch-go")?.click();
  }

  /** A refusal leaves the window open with all that was typed. */
  private async onSubmit(event: Event): Promise<void> {
    if (this.busy || !this.drawing) return;
    const button = (event as SubmitEvent).submitter?.getAttribute("value") ?? "";
    const form = this.element;
    this.busy = true;
    form.ariaBusy = "true";
    const inputs = inputsOf(form);
    try {
      const answer = await this.spec.onSubmit?.(readValues(form), button, this.drawing);
      this.refusal = typeof answer === "string" ? { text: answer, inputs } : undefined;
      if (answer === true) await this.close();
    } finally {
      this.busy = false;
      form.ariaBusy = null;
      redrawSoon();
      redrawNow();
      const { activeElement, body } = form.ownerDocument;
      if (form.isConnected && (activeElement === body || activeElement === this.drawing.root))
        this.takeFocus();
    }
  }
}

export function isShowing(name: string): boolean {
  return open.has(name);
}

export async function showWindow(spec: WindowSpec): Promise<void> {
  await new ClinchWindow(spec).render({ force: true });
}

/** Foundry makes a settings menu's window itself, from a class that takes no arguments. */
export function menuWindow(spec: () => WindowSpec): typeof foundry.applications.api.ApplicationV2<object> {
  return class ClinchMenu extends ClinchWindow {
    constructor() {
      super(spec());
    }
  };
}
