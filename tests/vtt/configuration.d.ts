// What the module adds to Foundry, and what Foundry hands to a script macro.

import type { api } from "../../manifests/tablerules_manifests/foundry/api.js";
import type { DamageRoll } from "../../manifests/tablerules_manifests/foundry/criticals.js";
import type { Progress } from "../../manifests/tablerules_manifests/foundry/tracker.js";
import type { View } from "../../manifests/tablerules_manifests/shared/protocol.js";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface RequiredModules {
    tablerules: true;
  }
  interface ModuleConfig {
    tablerules: { api: typeof api };
  }
  interface SettingConfig {
    "tablerules.links": string;
    "tablerules.combat": string;
    "tablerules.chat": string;
    "tablerules.groupCopies": boolean;
    "tablerules.statPaths": string;
  }
  interface FlagConfig {
    Combat: { tablerules: { progress: Progress } };
    Macro: { tablerules: { file: string } };
  }
  namespace Hooks {
    interface HookConfig {
      "tablerules.changed": (view: View | null) => void;
      "dnd5e.postDamageRollConfiguration": (
        rolls: DamageRoll[],
        config: { rolls?: { base?: boolean }[] },
      ) => void;
    }
  }
}

declare global {
  const actor: Actor.Implementation | null | undefined;
  const scope: Record<string, unknown>;
  interface Window {
    tablerulesFeed?: { socket?: WebSocket; at?: string; stopped?: boolean; warned?: boolean };
  }
}
