// Codex runs a hook only once the user has approved that very definition at that very place in its file.

import { createHash } from 'node:crypto';
import { asNumber, asObject, asObjects, type JsonObject } from '../../text/json.ts';
import { runsOurHook } from '../shared/setup.ts';

export type Approval = 'approved' | 'unapproved' | 'changed' | 'disabled';

/** As `hook_hash` in codex-rs/hooks/src/engine/discovery.rs: the definition with its defaults, keys in order. */
function hashOf(event: string, matcher: unknown, { command, timeout }: JsonObject): string {
  const handler = { async: false, command, timeout: asNumber(timeout) ?? 600, type: 'command' };
  const identity = JSON.stringify({ event_name: event, hooks: [handler], matcher });
  return `sha256:${createHash('sha256').update(identity).digest('hex')}`;
}

/** The approval of each of our hooks in a hooks file. `states` is the table `hooks.state` of config.toml. */
export function approvalsIn(path: string, settings: JsonObject, states: JsonObject): [event: string, Approval][] {
  return Object.entries(asObject(settings.hooks)).flatMap(([event, groups]) =>
    asObjects(groups).flatMap(({ matcher, hooks }, groupIndex) =>
      asObjects(hooks).flatMap((handler, index): [string, Approval][] => {
        if (!runsOurHook(handler.command, 'codex')) return [];
        const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
        const state = asObject(states[`${path}:${name}:${groupIndex}:${index}`]);
        if (state.enabled === false) return [[event, 'disabled']];
        if (state.trusted_hash === hashOf(name, matcher, handler)) return [[event, 'approved']];
        return [[event, 'trusted_hash' in state ? 'changed' : 'unapproved']];
      }),
    ),
  );
}
