/** What a new GM and a new player are told, and the GM's two questions about which rules to play. */

import { thisTab } from "../referee/transport/this-tab";
import { EXTRAS, type Preset, PRESETS } from "../rules/settings";
import { gmIds } from "../world/documents";
import { showError } from "../world/failure";
import { MODULE } from "../world/module";
import { departuresFrom, setting } from "../world/storage/settings";
import { currentAdapter } from "../world/system";
import { fill, loadTemplates, templatesLoaded, whenTemplatesLoad } from "../world/text/templates";
import { notify, t } from "../world/text/text";
import { keepAtBottom } from "./cards/chat-log";
import { Drawing } from "./drawing/drawing";
import { redrawSoon, show } from "./drawing/live";
import { applyPreset } from "./presets";

interface Answer {
  key: string;
  label: string;
  tip?: string;
  /** The settings that a press saves. */
  preset: Preset;
  chosen: boolean;
}

function answer(key: string, label: string, preset: Preset, tip?: string): Answer {
  return { key, label, tip, preset, chosen: !departuresFrom(preset).length };
}

function questions(): { text: string; answers: Answer[] }[] {
  const onlyOne = (key: "brawlPoints" | "controlPoints"): Answer =>
    answer(
      key,
      t(`Setting.${key}`),
      { brawlPoints: key === "brawlPoints", controlPoints: key === "controlPoints" },
      t(`SettingHint.${key}`),
    );
  return [
    {
      text: t("Welcome.ruleSets"),
      answers: [
        onlyOne("brawlPoints"),
        onlyOne("controlPoints"),
        answer("both", t("Welcome.both"), { brawlPoints: true, controlPoints: true }),
      ],
    },
    {
      text: t("Welcome.howMuch"),
      answers: [
        answer("published", t("Welcome.published"), PRESETS.published, t("Welcome.publishedHint")),
        {
          ...answer("extras", t("Welcome.extras"), PRESETS.extras, t("Welcome.extrasHint")),
          // A new world plays with extras, although advantage starts off in most game systems.
          chosen: EXTRAS.some((extra) => setting(extra)),
        },
      ],
    },
  ];
}

/** Adds the questions to a GM's copy of the welcome card. The answers follow the settings, however those are changed. */
export function onRenderWelcome(message: ChatMessage.Implementation, html: HTMLElement): void {
  const element = html.querySelector(".clinch-welcome")?.parentElement;
  if (!element || !game.user.isGM || !message.author?.isGM) return;
  const drawing = new Drawing(element, redrawSoon);
  element.addEventListener("click", ({ target }) => {
    const key = (target as Element).closest("button")?.value;
    const pressed = questions()
      .flatMap(({ answers }) => answers)
      .find((each) => each.key === key);
    if (pressed) void applyPreset(pressed.preset);
  });
  const draw = (): void =>
    drawing.paint(fill("welcome", { questions: questions(), needsSetup: !currentAdapter() }));
  if (templatesLoaded()) show({ element, draw });
  else whenTemplatesLoad(() => keepAtBottom(() => show({ element, draw })));
}

function warnOfFaultySystem(): void {
  const least = currentAdapter()?.leastRelease;
  const { title: system, version } = game.system;
  if (least && parseInt(least) === parseInt(version) && foundry.utils.isNewerVersion(least, version))
    notify("warn", t("Welcome.updateSystem", { system, version, least }), { permanent: true });
}

/** Greets the GM with one card, once for each world. A warning about a faulty system version comes at every start. */
export async function welcome(): Promise<void> {
  if (game.user.isGM) warnOfFaultySystem();
  if (!game.user.isGM || setting("welcomed") || !(await thisTab.standBy()) || setting("welcomed")) return;
  await game.settings.set(MODULE, "welcomed", true);
  await loadTemplates();
  const content = fill("welcome", { needsSetup: !currentAdapter() });
  const data: ChatMessage.CreateData = { content, whisper: gmIds(), speaker: { alias: t("Title.welcome") } };
  await ChatMessage.implementation.create(data);
}

/** A player is told how to begin only once. */
function tellPlayer(text: string): void {
  if (game.user.isGM || setting("hinted")) return;
  game.settings.set(MODULE, "hinted", true).catch(showError);
  notify("info", text, { permanent: true });
}

export function hint(_token: unknown, controlled: boolean): void {
  if (controlled) tellPlayer(t("Welcome.player"));
}

/** A player with no token to select gets the hint when her creature joins a combat. */
export function hintWithNoMap({ isOwner, token }: Combatant.Implementation): void {
  if (isOwner && !token?.object) tellPlayer(t("Welcome.playerNoMap"));
}
