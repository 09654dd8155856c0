import { expect, test } from 'vitest';
import { KnownSecrets } from '../../src/secrets/known.ts';
import { claudeSession } from '../support/claude-session.ts';
import { scene } from '../support/scene.ts';
import { configuredBox } from '../support/user-commands.ts';

const SECRET = 'otter58/Blue';

function stored({ box }) {
  return box
    .storedFiles()
    .map((path) => box.read(path))
    .join();
}

test('digests find a value again however it is joined or escaped, but only with their salt', () => {
  const { digests } = new KnownSecrets('one').learn([SECRET]);
  const text = `x -p${SECRET} a\\n${SECRET} q=${encodeURIComponent(SECRET)} «${SECRET}»`;
  expect(new KnownSecrets('one').recall(digests).mask(text)).toBe(
    'x -p[redacted] a\\n[redacted] q=[redacted] «[redacted]»',
  );
  expect(new KnownSecrets('two').recall(digests).mask(text)).toBe(text);
});

test('a value from before an earlier hook stays masked in replies, output, documents and the log', () => {
  const it = scene();
  it.session.prompt(`The mail password is ${SECRET}`).reply('Noted.');
  it.compact();
  it.session
    .prompt('Go on.')
    .read('SPEC.md', it.put('SPEC.md', `# Mail\n\nType ${SECRET} at the door.\n`))
    .bash(`./door ${SECRET}`, `door opened by ${SECRET}`)
    .reply(`The door took ${SECRET}. Shall I go in?`);
  const brief = it.compact();
  const [listing, search] = [it.box.run(['log']).stdout, it.box.run(['log', 'door']).stdout];
  expect(brief).toContain('The door took [redacted].');
  expect(search).toContain('door opened by [redacted]');
  expect(stored(it)).toContain('Type [redacted] at the door.');
  expect(brief + listing + search + stored(it)).not.toContain('otter58');
});

test.each([
  ['a file of settings', (session) => session.bash('cat .env', `MAIL_PASSWORD=${SECRET}`)],
  ['an answer', (session) => session.reply('What is the mail password?').prompt(SECRET)],
])('a value is learned from %s', (_, give) => {
  const it = scene();
  give(it.session.prompt('Set up mail.')).reply(`I used ${SECRET}. Shall I go on?`);
  expect(it.compact()).toContain('I used [redacted].');
  expect(stored(it)).not.toContain('otter58');
});

test("a subagent's brief masks what only the main conversation named", () => {
  const it = scene();
  it.session.prompt(`The mail password is ${SECRET}`);
  it.save();
  const helper = claudeSession({ sessionId: it.session.sessionId, folder: it.box.project, agentId: 'a1' });
  it.box.write(
    it.transcript.replace(/\.jsonl$/, '/subagents/agent-a1.jsonl'),
    helper.prompt(`Try ${SECRET} on the relay.`).toString(),
  );
  const { context } = it.hook({ hook_event_name: 'SessionStart', source: 'compact', agent_id: 'a1' });
  expect(context).toContain('Try [redacted] on the relay.');
  expect(stored(it)).not.toContain('otter58');
});

test('a finish command is not given a repeated value', () => {
  const box = configuredBox({
    finish: [{ command: `node -e "process.stdin.pipe(fs.createWriteStream('../input'))"` }],
  });
  box.session.prompt(`The mail password is ${SECRET}`).reply(`I used ${SECRET}.`);
  box.saveTranscript();
  box.fire({ hook_event_name: 'Stop', last_assistant_message: `I used ${SECRET}.` });
  expect(JSON.parse(box.read('../input')).lastMessage).toBe('I used [redacted].');
  expect(box.read('../input')).not.toContain('otter58');
});
