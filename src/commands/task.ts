import type { Command } from 'commander';
import { isTask, type TaskNote } from '../notes/note.ts';
import { isUnfinished } from '../progress/tasks.ts';
import type { TaskStatus } from '../record/events.ts';
import { carryOut, isAddingTask, receiptFor } from '../session/carry-out.ts';
import { findNote, isTwin } from '../session/note-rules.ts';
import { addNote, type NoteOptions, newNote } from '../session/notes.ts';
import { writeNote } from '../store/notes.ts';
import { storeIsReadOnly } from '../store/read-only.ts';
import { taskMark } from '../terminal/marks.ts';
import { print, printJson } from '../terminal/print.ts';
import { examples } from './examples.ts';
import { noteLine, openDesk, withNoteScope, wordsAndScope } from './note-options.ts';
import { printReceipt } from './receipt.ts';
import { defaultCommand } from './words-command.ts';

const CHANGES: [verb: string, status: TaskStatus, description: string][] = [
  ['start', 'active', 'mark a task as under way'],
  ['done', 'done', 'mark a task as done'],
  ['drop', 'dropped', 'give a task up'],
];

interface Output {
  json?: boolean;
}

function taskLine(task: TaskNote): string {
  return noteLine(task, `${taskMark(task.status)} `);
}

function show(task: TaskNote, receipt: string | undefined, options: Output): void {
  if (options.json) printJson(task);
  else print(taskLine(task));
  printReceipt(receipt, options);
}

async function list({ json }: Output): Promise<void> {
  const [, notes] = await openDesk({});
  const tasks = notes.filter(isTask);
  if (json) printJson(tasks);
  else print(tasks.map(taskLine).join('\n') || 'No tasks are kept by hand. Add one with `dogear task add`.');
}

async function add(words: string[], options: NoteOptions & Output): Promise<void> {
  const [title, scope] = wordsAndScope(words, options);
  const [desk, notes] = await openDesk(scope);
  const note = newNote(desk, title.join(' '));
  // An agent that has lost its context may well add a task again.
  const twin = notes.filter(isTask).find((task) => isUnfinished({ ...task, title: task.text }) && isTwin(task, note));
  if (twin) return show(twin, undefined, options);
  const task: TaskNote = { kind: 'task', ...note, status: 'open', changedAt: note.at };
  show(task, await addNote(desk, task), options);
}

async function change(words: string[], status: TaskStatus, options: Output): Promise<void> {
  const [desk, notes] = await openDesk({});
  const { caller, run, project } = desk;
  const wanted = words.join(' ');
  if (caller && storeIsReadOnly() && (await isAddingTask(caller, run)))
    return printReceipt(receiptFor(caller, { action: 'mark', task: wanted, status }), options);
  const task = { ...findNote(notes.filter(isTask), wanted, 'task'), status, changedAt: Date.now() };
  show(
    task,
    await carryOut(desk, { action: 'mark', task: task.id, status }, () => writeNote(project.id, task)),
    options,
  );
}

export function registerTask(program: Command): void {
  const task = program
    .command('task')
    .description('keep tasks by hand; with no command, list them')
    .addHelpText(
      'after',
      examples('dogear task add "Write the migration"', 'dogear task start migration', 'dogear task done 3fa91c'),
    );
  defaultCommand(task, 'list').description('list the tasks').option('--json', 'print JSON').action(list);
  withNoteScope(task.command('add'))
    .description('add a task')
    .argument('[title...]')
    .option('--json', 'print JSON')
    .action(add);
  for (const [verb, status, description] of CHANGES) {
    task
      .command(verb)
      .description(description)
      .argument('<task...>', 'its id, or words from its title')
      .option('--json', 'print JSON')
      .action((words: string[], options: Output) => change(words, status, options));
  }
}
