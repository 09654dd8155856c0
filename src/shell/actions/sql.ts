// SQL that writes, given to a database's client or to an MCP tool.

import { wordSet } from '../../text/word-set.ts';
import type { ActionKind } from '../effects.ts';
import { typed, valuesOf } from '../syntax/arguments.ts';
import type { Step } from '../syntax/step.ts';

export interface SqlWrite {
  kind: ActionKind;
  /** Without any of its values: `ALTER TABLE refunds`. */
  command: string;
}

const CLIENTS = wordSet('psql mysql mariadb sqlcmd clickhouse-client');
const SCANNED = 20_000;
const TEXT_AND_COMMENTS = /'[^']*'|--.*|\/\*[^*]*\*\//g;
const SCHEMA =
  /^(?:(?:create|alter|drop)(?: or replace| unique| materialized)? (?:table|index|view|schema|database|type|function|trigger|policy|extension|sequence|role|user)(?: concurrently)?(?: if(?: not)? exists)? [\w."`]+|(?:grant|revoke) \w+)/i;
const ROWS =
  /(?:^|^with .*?[()] ?)((?:insert(?: or \w+| ignore)? into|delete from|merge into|truncate(?: table)?) [\w."`]+|update [\w."`]+(?= (?:(?:as )?\w+ )?set ))/i;
const MIGRATION_FILE = /migrat|schema|seed|(?:^|[/\\])V?\d+[_-][^/\\]*$/i;

/** The first statement that changes the schema or, failing that, rows. */
export function sqlWriteIn(sql: string): SqlWrite | undefined {
  const statements = sql
    .slice(0, SCANNED)
    .replace(TEXT_AND_COMMENTS, ' ')
    .split(';')
    .map((statement) => statement.trim().replace(/\s+/g, ' '))
    .filter(Boolean);
  if (/^rollback$/i.test(statements.at(-1) ?? '')) return undefined;
  const schema = statements.map((statement) => SCHEMA.exec(statement)?.[0]).find(Boolean);
  if (schema) return { kind: 'migration', command: schema };
  const rows = statements.map((statement) => ROWS.exec(statement)?.[1]).find(Boolean);
  return rows ? { kind: 'request', command: rows } : undefined;
}

/** The command leaves out the connection, which may hold a password. */
export function sqlWriteOf({ program, args, input, redirections, pipedFrom }: Step): SqlWrite | undefined {
  // SQLite's files are mostly scratch, so only a migration's file counts there.
  if (!CLIENTS.has(program) && program !== 'sqlite3') return undefined;
  const files = [
    ...valuesOf(args, '-f', '--file', '-i'),
    ...redirections.flatMap(({ stream, target }) => (stream === 'in' ? target : [])),
    ...(pipedFrom?.program === 'cat' ? pipedFrom.args : []),
  ];
  const file = files.find((name) => MIGRATION_FILE.test(name.slice(-200)));
  if (file) return args.includes(':memory:') ? undefined : { kind: 'migration', command: typed([program, file]) };
  // A stored line keeps only the first line of a heredoc.
  const given = [
    ...valuesOf(args, '-c', '--command', '-e', '--execute', '-Q', '--query'),
    input?.text.split('\n', 1)[0],
  ];
  const write = CLIENTS.has(program) ? sqlWriteIn(given.join(';')) : undefined;
  return write && { ...write, command: `${program} ${write.command}` };
}
