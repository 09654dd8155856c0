// Codex runs a hook only once the user has approved that very definition at that very place in its file.

import { createHash } from 'node:crypto';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../../text/json.ts';
import { isTurnedOff, tableIn } from './config-file.ts';

export type Approval = 'approved' | 'unapproved' | 'changed' | 'disabled';

const OUR_COMMAND = /dogear(?:\.cmd)?'? hook codex\b/;

/** As `hook_hash` in codex-rs/hooks/src/engine/discovery.rs: the definition with its defaults, keys in order. */
function hashOf(event: string, matcher: unknown, { command, timeout }: JsonObject): string {
  const handler = { async: false, command, timeout: asNumber(timeout) ?? 600, type: 'command' };
  const identity = JSON.stringify({ event_name: event, hooks: [handler], matcher });
  return `sha256:${createHash('sha256').update(identity).digest('hex')}`;
}

/** How each of our hooks in a hooks file stands, by its event. */
export function approvalsIn(path: string, settings: JsonObject, config: string): [event: string, Approval][] {
  return Object.entries(asObject(settings.hooks)).flatMap(([event, groups]) =>
    asObjects(groups).flatMap(({ matcher, hooks }, groupIndex) =>
      asObjects(hooks).flatMap((handler, index): [string, Approval][] => {
        if (!OUR_COMMAND.test(asText(handler.command))) return [];
        const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
        const state = tableIn(config, 'hooks.state', `${path}:${name}:${groupIndex}:${index}`);
        if (isTurnedOff(state)) return [[event, 'disabled']];
        if (state.includes(hashOf(name, matcher, handler))) return [[event, 'approved']];
        return [[event, state.includes('trusted_hash') ? 'changed' : 'unapproved']];
      }),
    ),
  );
}
