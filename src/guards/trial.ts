// The work behind `dogear guard test`: what the guards would say, without running or storing anything.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { createContext } from '../context.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { fileRequest, otherRequest, shellRequest } from '../hosts/shared/tools.ts';
import { Deadline } from '../runtime/deadline.ts';
import type { Choice, Selection } from '../session/choose.ts';
import { chooseSession } from '../session/choose.ts';
import { storeOf } from '../session/session.ts';
import { concernsOf } from './concerns.ts';
import { GUARD_LIMIT_MS, judge } from './judge.ts';
import type { Refusal } from './refusal.ts';

export interface Trial {
  /** What the text was tried as: `Reading`, `Editing`, `Running` or `Using`. */
  call: string;
  refusals: Refusal[];
  /** The session whose earlier actions were looked at, if the call could repeat one. */
  choice?: Choice;
}

/** One word can be a path or a program, so it is tried as both. */
function requestsFor(text: string, folder: string, isTool = false): [label: string, request: ToolRequest][] {
  if (isTool) return [['Using', otherRequest(text, {})]];
  const running = shellRequest('', text, folder);
  if (/\s/.test(text) && !existsSync(resolve(folder, text))) return [['Running', running]];
  return [
    ['Reading', fileRequest('', 'read', folder, [text])],
    ['Editing', fileRequest('', 'edit', folder, [text])],
    ['Running', running],
  ];
}

/** `tool` takes the text as a tool's name. */
export async function tryGuards(
  text: string,
  options: Selection & { tool?: boolean },
  here: Context,
): Promise<Trial[]> {
  const context = await createContext({ ...here, deadline: new Deadline(GUARD_LIMIT_MS) });
  const trials: Trial[] = [];
  for (const [call, request] of requestsFor(text, context.folder, options.tool)) {
    const concerns = concernsOf(request, context.config.guards);
    const choice = concerns?.repeats ? await chooseSession(options, context) : undefined;
    const isFirstTry = (subject: string): boolean =>
      !choice || !storeOf(choice.session, context).markers.wasTried(subject);
    const refusals = concerns
      ? await judge(request, concerns, { ...context, session: choice?.session, isFirstTry })
      : [];
    trials.push({ call, refusals, choice });
  }
  return trials;
}
