import type { Command } from 'commander';
import type { NoteResult, NoteScope } from '../notes/author.ts';
import type { TaskNote } from '../notes/note.ts';
import { addTask, listTasks, markTask } from '../notes/tasks.ts';
import type { TaskStatus } from '../record/events.ts';
import { taskMark } from '../terminal/marks.ts';
import { print, printJson } from '../terminal/print.ts';
import { noteLine, noteList, printRelayLine, withAuthor, withNoteScope, wordsAndScope } from './notes.ts';
import { examples } from './options.ts';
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

function show({ note, relayLine }: Partial<NoteResult<TaskNote>>, options: Output): void {
  if (note && options.json) printJson(note);
  else if (note) print(taskLine(note));
  printRelayLine(relayLine, options);
}

function list({ json }: Output): Promise<void> {
  return withAuthor({}, (author) => {
    const tasks = listTasks(author);
    if (json) printJson(tasks);
    else
      print(noteList(tasks, taskLine, author.context) || 'No tasks are kept by hand. Add one with `dogear task add`.');
  });
}

function add(words: string[], options: NoteScope & Output): Promise<void> {
  const [title, scope] = wordsAndScope(words, options);
  return withAuthor(scope, async (author) => show(await addTask(author, title.join(' ')), options));
}

function change(words: string[], status: TaskStatus, options: Output): Promise<void> {
  return withAuthor({}, async (author) => show(await markTask(author, words.join(' '), status), options));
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
