/** What Clinch adds to Foundry's types. */

import type { ClinchHooks } from "./public";
import type { StoredCard } from "./referee/cards/record";
import type { GroundFlag, ProfileFlag } from "./world/actors/actor-state";
import type { GuiseFlag } from "./world/actors/appearance";
import type { ActedFlag } from "./world/combat/acted";
import type { RollStart } from "./world/dice-so-nice";
import type { StoredConditionFlag } from "./world/effects/flag";
import type { Movement } from "./world/map/token-moves";
import type { FORMAT } from "./world/module";
import type { StoredSettings } from "./world/storage/settings";

type OurSettings = { [Key in keyof StoredSettings as `clinch.${Key}`]: StoredSettings[Key] };
type Versioned = { v: typeof FORMAT };
type ScratchFlag = Versioned & { run: string };

declare global {
  /** Types `game` as it is after the `ready` hook. Before that hook, Clinch only registers things. */
  interface AssumeHookRan {
    ready: never;
  }

  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- its members come from the table of settings
  interface SettingConfig extends OurSettings {}

  /**
   * The type of each flag as Clinch writes it. A flag is read through its schema instead, since stored data may be
   * damaged.
   */
  interface FlagConfig {
    ActiveEffect: {
      clinch: { mark: StoredConditionFlag };
      core: { overlay: boolean };
      statuscounter: { value: number; visible: boolean };
    };
    Actor: { clinch: { profile: ProfileFlag; guise: GuiseFlag; ticked: Versioned; scratch: ScratchFlag } };
    ChatMessage: { clinch: { card: StoredCard } };
    Combat: { clinch: { acted: ActedFlag; missed: Versioned & { rounds: [number, string[]][] } } };
    Item: { clinch: { ground: GroundFlag } };
    Scene: {
      clinch: {
        brawls: unknown[];
        offers: unknown[];
        handovers: unknown[];
        mapless: Versioned;
        scratch: ScratchFlag;
      };
    };
    Token: { clinch: { pile: Versioned & { id: string }; walked: never } };
    User: { clinch: { server: Versioned & { claim: string } } };
  }

  interface RequiredModules {
    clinch: true;
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig extends ClinchHooks {
      preMoveToken: (
        token: TokenDocument.Implementation,
        movement: Movement,
        operation: object,
      ) => boolean | void;
      diceSoNiceRollStart: (messageId: string | null, context: RollStart) => void;
      getCombatTrackerContextOptions: (tracker: unknown, entries: object[]) => void;
      getCombatantContextOptions: (tracker: unknown, entries: object[]) => void;
      getChatMessageContextOptions: (log: unknown, entries: object[]) => void;
      moveToken: (
        token: TokenDocument.Implementation,
        movement: Movement,
        operation: object,
        user: User.Implementation,
      ) => void;
    }
  }
}
