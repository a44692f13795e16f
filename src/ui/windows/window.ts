import { templatePath } from "../../world/module";
import { loadTemplates } from "../../world/templates";
import { readValues } from "../offers/board";
import type { Values } from "../offers/offer";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export interface WindowSpec {
  /** It names the template too. Opening a window closes the last one of its name. */
  name: string;
  title: string;
  width: number;
  /** For a window that grows, and so cannot be centred. */
  corner?: { top: number; left: number };
  context(): object;
  /** After each rendering, with the template's new root. */
  onRender?(root: HTMLElement, window: ClinchWindow): void;
  /** `button` is the value of the button that was pressed. True closes the window. */
  onSubmit?(values: Values, button: string, window: ClinchWindow): Promise<boolean> | boolean;
  onClose?(): void;
}

const open = new Map<string, ClinchWindow>();

/** Every window of ours is one form drawn from one template. */
export class ClinchWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["clinch", "clinch-window"],
    window: { icon: "fa-solid fa-hand-fist", resizable: true },
    form: { closeOnSubmit: false },
  };

  private busy = false;

  constructor(private readonly spec: WindowSpec) {
    super({
      id: `clinch-${spec.name}`,
      window: { title: spec.title },
      position: { width: spec.width, ...spec.corner },
      form: { handler: (event: Event) => this.onSubmit(event) },
    });
  }

  protected override _configureRenderParts(): Record<
    string,
    foundry.applications.api.HandlebarsApplicationMixin.HandlebarsTemplatePart
  > {
    return { body: { template: templatePath(this.spec.name), scrollable: [""] } };
  }

  protected override _prepareContext(): Promise<object> {
    return Promise.resolve(this.spec.context());
  }

  protected override async _onRender(context: object, options: object): Promise<void> {
    await super._onRender(context, options);
    const root = this.element.querySelector<HTMLElement>(".clinch-body");
    if (root) this.spec.onRender?.(root, this);
  }

  protected override _onClose(options: object): void {
    super._onClose(options);
    if (open.get(this.spec.name) === this) open.delete(this.spec.name);
    this.spec.onClose?.();
  }

  /** A refusal leaves the window open with all that was typed. */
  showError(text: string): false {
    const place = this.rendered && this.element.querySelector(".clinch-error");
    if (place) place.textContent = text;
    return false;
  }

  private async onSubmit(event: Event): Promise<void> {
    if (this.busy) return;
    const button = (event as SubmitEvent).submitter?.getAttribute("value") ?? "";
    const form = this.element;
    this.busy = true;
    form.ariaBusy = "true";
    try {
      if (await this.spec.onSubmit?.(readValues(form), button, this)) await this.close();
    } finally {
      this.busy = false;
      form.ariaBusy = null;
    }
  }
}

export async function showWindow(spec: WindowSpec): Promise<void> {
  await Promise.all([loadTemplates(), open.get(spec.name)?.close({ animate: false })]);
  const window = new ClinchWindow(spec);
  open.set(spec.name, window);
  await window.render({ force: true });
}
