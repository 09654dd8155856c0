// A made-up session follows a plan, someone edits the spec meanwhile, and the context is compacted.
// It all happens in a temporary folder with a home of its own, through the hooks that `dogear init` installs.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { copyFolder } from '../../scripts/copy-folder.mjs';
import { throwawayEnv, throwawayFolder } from '../../scripts/throwaway-env.mjs';
import { transcriptAt } from './transcript.mjs';

const home = throwawayFolder('dogear-demo-');
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
const [project, store, bin] = ['shop', 'store', 'bin'].map((name) => join(home, name));
// As if npm had installed dogear, so that the brief names it without a path.
mkdirSync(bin);
writeFileSync(join(bin, 'dogear'), '');
const env = { ...throwawayEnv(home), PATH: [bin, process.env.PATH].join(delimiter), DOGEAR_HOME: store };
const run = (program, args, options) =>
  execFileSync(program, args, { cwd: project, env, encoding: 'utf8', ...options });
const at = (time) => `2026-03-02T${time}:00Z`;

function git(time, ...args) {
  const dated = { ...env, GIT_AUTHOR_DATE: at(time), GIT_COMMITTER_DATE: at(time) };
  return run('git', ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com', ...args], { env: dated });
}

const textOf = (path) => readFileSync(join(project, path), 'utf8');
function save(time, path, text) {
  writeFileSync(join(project, path), text);
  utimesSync(join(project, path), new Date(at(time)), new Date(at(time)));
}

copyFolder(join(import.meta.dirname, 'project'), project);
git('10:00', 'init', '--quiet', '--initial-branch=feat/refunds');
git('10:00', 'add', '.');
git('10:00', 'commit', '--message', 'Start');
run(process.execPath, [join(import.meta.dirname, '../../dist/dogear.cjs'), 'init', '--host', 'claude']);

const session = { session_id: 'demo', transcript_path: join(home, 'demo.jsonl'), cwd: project };
const { hooks } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8'));
function hook(event, fields) {
  const input = JSON.stringify({ ...session, hook_event_name: event, ...fields });
  return run(hooks[event][0].hooks[0].command, [], { input, shell: true });
}

const log = transcriptAt(session.transcript_path, {
  sessionId: 'demo',
  cwd: project,
  gitBranch: 'feat/refunds',
  version: '2.1.358',
});
const shell = (time, command, stdout) => log.tool(at(time), 'Bash', { command }, stdout, { stdout, stderr: '' });
function read(time, path) {
  const [filePath, content] = [join(project, path), textOf(path)];
  const lines = content.split('\n').length;
  const file = { filePath, content, startLine: 1, numLines: lines, totalLines: lines };
  log.tool(at(time), 'Read', { file_path: filePath }, content, { type: 'text', file });
}
function write(time, path, content, type = 'update') {
  save(time, path, content);
  const filePath = join(project, path);
  log.tool(at(time), 'Write', { file_path: filePath, content }, 'Written.', { type, filePath, content });
}

hook('SessionStart', { source: 'startup' });
log.user(at('11:02'), 'Add partial refunds as in docs/specs/refunds.md. Never touch src/legacy/.');
read('11:03', 'docs/specs/refunds.md');
log.agent(at('11:10'), 'I will keep amounts as decimals.');
log.user(at('11:20'), 'No, store amounts as integer cents.');
write('12:40', 'src/refunds.js', 'export const refund = (order, cents) => ({ order, cents });\n', 'create');
const missing = 'Exit code 127\nbash: docker-compose: command not found';
log.tool(at('13:10'), 'Bash', { command: 'docker-compose up -d db' }, missing, `Error: ${missing}`, true);
shell('13:11', 'docker compose up -d db', 'Container shop-db-1  Started');
shell('13:12', 'npm run db:migrate', 'Applied 1 migration');
shell('13:18', 'npm test | tail', 'Test Files  3 passed (3)\nTests  12 passed (12)');
git('13:21', 'add', '.');
shell('13:21', 'git commit -m "Add refund model"', git('13:21', 'commit', '--message', 'Add refund model'));
shell('13:22', 'gh pr create --draft --title "Partial refunds"', 'https://github.com/example/shop/pull/212');
log.agent(at('13:23'), 'The model is in. Rounding with toFixed was tried and is off by a cent on refunds.');
log.user(at('14:05'), 'Add refunds to the CSV export. I want to read the diff before it goes up.');
write('14:20', 'src/export.js', "let row;\nexport const COLUMNS = ['order', 'total', 'refunded'];\n");
write('14:21', 'docs/plans/refunds.md', textOf('docs/plans/refunds.md'));
shell('14:28', 'npm run lint | tail', "src/export.js:1:5 error 'row' is never used\n1 problem (1 error, 0 warnings)");

// Nobody tells the agent about this edit.
save('14:30', 'docs/specs/refunds.md', textOf('docs/specs/refunds.md').replace('half up', 'half to even'));

const summary = readFileSync(join(import.meta.dirname, 'summary.md'), 'utf8');
hook('PreCompact', { trigger: 'manual' });
hook('SubagentStop', {
  agent_id: 'summariser',
  agent_type: '',
  last_assistant_message: `<summary>${summary}</summary>`,
});
console.log(JSON.parse(hook('SessionStart', { source: 'compact' })).hookSpecificOutput.additionalContext);
