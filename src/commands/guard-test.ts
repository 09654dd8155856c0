import { existsSync } from 'node:fs';
import { Deadline } from '../deadline.ts';
import { projectAt } from '../disk/project.ts';
import { concernsOf } from '../guards/concerns.ts';
import { DEADLINE_MS, judge, wordingOf } from '../guards/judge.ts';
import type { Refusal } from '../guards/refusal.ts';
import type { ToolRequest } from '../hosts/contract/tool-request.ts';
import { fileRequest, otherRequest, shellRequest } from '../hosts/shared/tools.ts';
import { chooseSession } from '../session/choose.ts';
import { keyOf, startRun } from '../session/session.ts';
import { typed } from '../shell/syntax/arguments.ts';
import { wasTried } from '../store/tries.ts';
import { paint, print, printJson } from '../terminal/print.ts';
import { nameChoice, type QueryOptions, remarkOnProblems } from './selection.ts';

export interface TestOptions extends QueryOptions {
  tool?: boolean;
}

/** One word can be a path or a program, so it is tried as both. */
function requestsFor(text: string, folder: string, isTool = false): [label: string, request: ToolRequest][] {
  if (isTool) return [['Using', otherRequest(text, {})]];
  const running = shellRequest('', text, folder);
  if (/\s/.test(text) && !existsSync(text)) return [['Running', running]];
  return [
    ['Reading', fileRequest('', 'read', folder, [text])],
    ['Editing', fileRequest('', 'edit', folder, [text])],
    ['Running', running],
  ];
}

export async function testGuards(words: string[], options: TestOptions): Promise<void> {
  const folder = process.cwd();
  const project = projectAt(folder);
  const run = await startRun(project, new Deadline(DEADLINE_MS));
  const verdicts: { call: string; refusals: Refusal[] }[] = [];
  for (const [call, request] of requestsFor(words.length > 1 ? typed(words) : words.join(''), folder, options.tool)) {
    const concerns = concernsOf(request, run.config.guards);
    const choice = concerns?.repeats ? await chooseSession(options) : undefined;
    if (choice) nameChoice(choice);
    const firstTry = (subject: string): boolean => !choice || !wasTried(keyOf(choice.session), subject);
    const scene = { root: project.root, folder, run, session: choice?.session, firstTry };
    verdicts.push({ call, refusals: concerns ? await judge(request, concerns, scene) : [] });
  }
  remarkOnProblems(run);
  if (options.json) return printJson(verdicts.map(({ call, refusals }) => ({ call: call.toLowerCase(), refusals })));
  for (const { call, refusals } of verdicts) {
    if (refusals.length === 0) print(`${call} it would be ${paint('green', 'allowed')}: no guard objects.`);
    else
      print(
        `${call} it would be ${paint('red', 'refused')}. The agent would read:`,
        wordingOf(refusals).replace(/^(?=.)/gm, '  '),
      );
  }
}
