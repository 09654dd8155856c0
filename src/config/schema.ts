import * as v from 'valibot';
import { ACTION_KINDS } from '../shell/effects.ts';
import { BUILT_IN_GUARDS, DEFAULT_CONFIG, MAX_BUDGET, MIN_BUDGET } from './config.ts';

// Each message is the fix, and is shown after the file and the key.

/** Keys that reach beyond one project, which a cloned repository must not be able to set. */
export const USER_ONLY_KEYS = ['guards.off', 'retention', 'start', 'finish'];

function setting<Schema extends v.GenericSchema>(
  description: string,
  schema: Schema,
  fallback: Partial<v.InferInput<Schema>>,
): v.GenericSchema<unknown, v.InferOutput<Schema>> {
  return v.optional(v.pipe(schema, v.description(description)), fallback);
}

function wholeNumber(least: number, most: number): v.GenericSchema<number> {
  const fix = `Use a whole number from ${least} to ${most}, without quotes.`;
  return v.pipe(v.number(fix), v.integer(fix), v.minValue(least, fix), v.maxValue(most, fix));
}

function text(example: string): v.GenericSchema<string> {
  const fix = `Use text in double quotes, such as ${JSON.stringify(example)}.`;
  return v.pipe(v.string(fix), v.regex(/\S/, fix));
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}

const glob = v.pipe(
  text('docs/design/*.md'),
  v.maxLength(200, 'Use a glob of at most 200 characters.'),
  v.check(
    (pattern) => !/(?:^|[{,])(?:[/\\~]|[A-Za-z]:)|(?:^|[/\\{,])\.\.(?:$|[/\\,}])/.test(pattern),
    'Use a path inside the project, with no ".." and no leading "/" or "~".',
  ),
  v.check((pattern) => !pattern.startsWith('!'), 'Drop the "!", and list what to leave out under documents.exclude.'),
  // Braces multiply, and each star is one more level of backtracking.
  v.check(
    (pattern) => !/(?:\{[^{]*){4}|(?:\*+[^*]+){6}|\{[^}]*\.\./.test(pattern),
    'Split it into simpler globs, with at most 3 pairs of braces, 5 wildcards and no ranges.',
  ),
);

/** A repeated group that is itself one repetition, as in `(a+)+` or `(\w+\s?)*`, takes exponential time. */
const NESTED_REPETITION = /\((?:\?:)?(?:\\?[^\\]|\[[^\]]*\])[+*](?:(?:\\?[^\\]|\[[^\]]*\])[?*])?\)[+*]/;

function expression(example: string): v.GenericSchema<string> {
  return v.pipe(
    text(example),
    v.maxLength(1000, 'Use a pattern of at most 1000 characters.'),
    v.check(compiles, 'Use a JavaScript regular expression: close each bracket, and leave out flags such as (?i).'),
    v.check((pattern) => !/^\/.+\/[gimsu]*$/.test(pattern), 'Write the pattern without the slashes around it.'),
    v.check(
      (pattern) => !NESTED_REPETITION.test(pattern),
      'Write a+ in place of (a+)+, which can take hours to match.',
    ),
  );
}

const action = v.strictObject(
  { command: text('./ship.sh'), kind: v.picklist(ACTION_KINDS, `Use one of: ${ACTION_KINDS.join(', ')}.`) },
  'An action has exactly two keys, as in { "command": "./ship.sh", "kind": "deploy" }.',
);

const PROJECT_FIX = 'Use a full path, such as "~/work/shop".';

const userCommand = {
  project: v.optional(v.pipe(v.string(PROJECT_FIX), v.regex(/^(?:[/\\]|~(?:[/\\]|$)|[A-Za-z]:)/, PROJECT_FIX))),
  // A hook has 20 seconds in all.
  seconds: v.optional(wholeNumber(1, 15), 10),
};

const startCommand = v.strictObject(
  { command: text('ctags -R'), ...userCommand, onResume: v.optional(v.boolean('Use true or false.'), false) },
  'Write { "command": "ctags -R" }. The other keys are project, seconds and onResume.',
);

const FINISH_FIX = 'Write { "command": "./notify" } or { "report": true }. The other keys are project and seconds.';

const finishStep = v.pipe(
  v.strictObject(
    {
      command: v.optional(text('./notify')),
      report: v.optional(v.union([v.literal(true), text('report.md')], 'Use true, or a path in double quotes.')),
      ...userCommand,
    },
    FINISH_FIX,
  ),
  v.check(({ command, report }) => Boolean(command ?? report), FINISH_FIX),
);

function list<Item extends v.GenericSchema>(
  description: string,
  item: Item,
): v.GenericSchema<v.InferInput<Item>[] | undefined, v.InferOutput<Item>[] | undefined> {
  return v.optional(v.pipe(v.array(item, 'Use a list: put [ ] around the value.'), v.description(description)));
}

const guardRule = v.pipe(
  v.strictObject(
    {
      name: v.pipe(text('legacy'), v.maxLength(60, 'Use a name of at most 60 characters.')),
      reason: v.pipe(
        text('That code is frozen. Change src/billing instead.'),
        v.maxLength(1000, 'Use a reason of at most 1000 characters.'),
        v.description('For the agent: why, and what to do instead.'),
      ),
      read: list('Globs of files that may not be read.', glob),
      edit: list('Globs of files that may not be changed.', glob),
      commands: list('Commands that may not be run.', text('git push --force')),
      tools: list('Tools that may not be used. A * stands for any text.', text('mcp__github__*')),
      added: list(
        'Regular expressions that the lines added by a commit or push may not match.',
        expression('debugger'),
      ),
      in: list('Globs of the files to which "added" applies. Without it, all.', glob),
      whileExists: v.optional(v.pipe(glob, v.description('The guard applies only while this file or folder exists.'))),
    },
    'A guard has a "name" and a "reason", and may have read, edit, commands, tools, added, in and whileExists.',
  ),
  v.check(
    ({ read, edit, commands, tools, added }) => [read, edit, commands, tools, added].some((items) => items?.length),
    'Say what it refuses, under read, edit, commands, tools or added.',
  ),
);

const { budget, retention } = DEFAULT_CONFIG;

export const configSchema = v.strictObject({
  $schema: v.optional(v.string('Use the path of the JSON Schema, in double quotes.')),
  budget: setting('The most that a brief may take, in UTF-8 bytes.', wholeNumber(MIN_BUDGET, MAX_BUDGET), budget),
  documents: setting(
    'Which files are key documents, besides those in the usual places.',
    v.strictObject({
      include: setting('Globs of further documents, relative to the project.', v.array(glob), []),
      exclude: setting('Globs of files that are never key documents.', v.array(glob), []),
    }),
    {},
  ),
  commands: setting(
    'Commands to recognise by their leading words. dogear never runs them.',
    v.strictObject({
      checks: setting('Commands that test, lint or build.', v.array(text('./verify.sh')), []),
      actions: setting('Commands that must not be repeated by accident.', v.array(action), []),
    }),
    {},
  ),
  secretPatterns: setting(
    'Regular expressions whose matches are redacted.',
    v.array(expression('acme_[a-z0-9]{32}')),
    [],
  ),
  pointer: setting(
    'Whether a new session is told that the last one left work unfinished.',
    v.boolean('Use true or false.'),
    true,
  ),
  guards: setting(
    'What is refused before a tool runs, after `dogear guard on`.',
    v.strictObject({
      off: setting(
        "Built-in guards to turn off. Only the user's file can set this.",
        v.array(v.picklist(BUILT_IN_GUARDS, `Use one of: ${BUILT_IN_GUARDS.join(', ')}.`)),
        [],
      ),
      notSecret: setting('Globs of files that hold no secrets, whatever their names say.', v.array(glob), []),
      rules: setting('Your own guards.', v.array(guardRule), []),
    }),
    {},
  ),
  start: setting(
    "Commands to run when a session starts. Only the user's file can set this.",
    v.array(startCommand),
    [],
  ),
  finish: setting("What to do when a turn ends. Only the user's file can set this.", v.array(finishStep), []),
  retention: setting(
    "How much is kept about past sessions. Only the user's file can set this.",
    v.strictObject({
      days: setting('Sessions unused for longer are removed.', wholeNumber(1, 36_500), retention.days),
      megabytes: setting('Above this size, the oldest sessions go.', wholeNumber(1, 1_000_000), retention.megabytes),
    }),
    {},
  ),
});
