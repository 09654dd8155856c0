// There is no todo tool: the agent runs SQL on a table `todos(id, title, description, status, …)`. The list is kept by
// replaying its statements. A todo that one of them may have changed in an unknown way is left out from then on.
import type { EventBody, TaskItem, TaskStatus } from '../../record/events.ts';
import { remember } from '../shared/reader.ts';
import type { Memory } from './memory.ts';
import { evaluate, matches, type Row, split, statementsIn, type Tokens, tupleItems } from './sql.ts';

const TODOS = 200;
const COLUMNS = ['id', 'title', 'description', 'status'];
const CHANGE =
  /^(insert|replace|update|delete|drop)(?: or (\w+))?(?: into| from| table(?: if exists)?)? "?todos"?(?= |$)/;
const STATUSES = new Map<unknown, TaskStatus>([
  ['done', 'done'],
  ['in_progress', 'active'],
]);

export function todoEvents(memory: Memory, query: string): EventBody[] {
  // A statement that changes nothing still shows that the agent keeps the list up.
  const changes = statementsIn(query).filter(changeIn);
  if (changes.length === 0) return [];
  for (const statement of changes) run(memory, statement);
  const items = memory.todos.flatMap(({ title, status }): TaskItem[] =>
    status === undefined ? [] : [{ title, status: STATUSES.get(status) ?? 'open' }],
  );
  return [{ kind: 'todos', items }];
}

function changeIn(statement: Tokens): RegExpExecArray | null {
  return CHANGE.exec(statement.slice(0, 6).join(' '));
}

function run(memory: Memory, statement: Tokens): void {
  const [head = '', verb, onConflict] = changeIn(statement) ?? [];
  const [body = []] = split(statement.slice(head.split(' ').length), 'returning');
  if (verb === 'insert' || verb === 'replace') {
    insert(memory, body, onConflict === 'ignore');
    return;
  }
  const [assignments = [], condition] = split(body, 'where');
  for (const todo of memory.todos) {
    const holds = condition ? matches(condition, todo) : true;
    if (holds === false) continue;
    const changes = verb === 'update' ? assigned(assignments.slice(1), todo) : { status: undefined };
    if ('status' in changes) todo.status = holds && changes.status;
    if (holds) todo.title = changes.title ?? todo.title;
    if (holds && verb !== 'update') memory.todos = memory.todos.filter((other) => other !== todo);
  }
}

function assigned(assignments: Tokens, row: Row): Row {
  return Object.fromEntries(split(assignments, ',').map(([column = '', , ...value]) => [column, evaluate(value, row)]));
}

function insert(memory: Memory, body: Tokens, keepsExisting: boolean): void {
  const [named = [], rest = []] = split(body, 'values');
  const [tuples = [], upsert] = split(rest, 'on');
  const columns = named.length > 0 ? tupleItems(named).flat() : COLUMNS;
  for (const tuple of split(tuples, ',')) {
    const row: Row = Object.fromEntries(tupleItems(tuple).map((value, index) => [columns[index], evaluate(value, {})]));
    const { title } = row;
    if (title === undefined) continue;
    const todo = { id: row.id ?? title, title, status: 'status' in row ? row.status : 'pending' };
    const known = memory.todos.find(({ id }) => id === todo.id);
    if (!known) remember(memory.todos, todo, TODOS);
    else if (upsert) {
      const excluded = { 'excluded.status': todo.status, 'excluded.title': title };
      const changes = assigned(split(upsert, 'set')[1] ?? [], { ...known, ...excluded });
      Object.assign(known, { title: changes.title ?? known.title }, 'status' in changes && { status: changes.status });
    } else if (!keepsExisting) Object.assign(known, todo);
  }
}
