import { ago } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { wordingOf } from '../guards/judge.ts';
import { guardOverviews } from '../guards/overview.ts';
import { tryGuards } from '../guards/trial.ts';
import { findAttachedHookFiles } from '../setup/hook-files.ts';
import { typed } from '../shell/syntax/arguments.ts';
import { labelled } from '../terminal/layout.ts';
import { paint, printJson, say } from '../terminal/print.ts';
import { count } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import type { QueryOptions } from './options.ts';
import { nameChoice } from './run.ts';

export async function listGuards(json: boolean, context: Context): Promise<void> {
  const { files, failures } = await findAttachedHookFiles(context);
  context.problems.add(...failures);
  const hosts = files.map(({ host, path, features }) => ({
    host: host.name,
    path,
    on: features.includes('guard'),
  }));
  const guards = guardOverviews(context);
  if (json) return printJson({ hosts, guards });

  const state = (on: boolean): string => (on ? paint('green', 'on ') : paint('yellow', 'off'));
  say(
    ...labelled([
      ['Hosts', hosts.map(({ host, path, on }) => `${state(on)} ${host} ${paint('dim', path)}`)],
      [
        'Guards',
        guards.flatMap(({ name, active, refuses, reason, fired }) => [
          `${state(active)} ${paint('bold', oneLine(name))}: refuses ${oneLine(refuses)}`,
          ...(reason ? [paint('dim', `    ${oneLine(reason)}`)] : []),
          ...(fired
            ? [
                paint(
                  'dim',
                  `    Fired ${count(fired.count, 'time')}, last ${ago(context.clock, fired.lastAt, context.clock.now())}.`,
                ),
              ]
            : []),
        ]),
      ],
    ]),
  );
  if (!hosts.some(({ on }) => on)) say('', 'No host enforces these yet. Run `dogear guard on`.');
}

export async function testGuards(
  words: string[],
  options: QueryOptions & { tool?: boolean },
  context: Context,
): Promise<void> {
  const trials = await tryGuards(words.length > 1 ? typed(words) : words.join(''), options, context);
  for (const { choice } of trials) if (choice) nameChoice(choice);
  if (options.json) return printJson(trials.map(({ call, refusals }) => ({ call: call.toLowerCase(), refusals })));
  for (const { call, refusals } of trials) {
    if (refusals.length === 0) say(`${call} it would be ${paint('green', 'allowed')}: no guard objects.`);
    else
      say(
        `${call} it would be ${paint('red', 'refused')}. The agent would read:`,
        wordingOf(refusals).replace(/^(?=.)/gm, '  '),
      );
  }
}
