import { join } from 'node:path';
import { expect, test } from 'vitest';
import { secretsInAnswer, topicOf } from '../../src/secrets/answers.ts';
import { opencodeSession } from '../support/opencode-session.ts';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

const KEY = 'vB8nQ2xLr5TzK9mWd4Hs';
const HEX = '5f0c1a7be93d42c68a01f7d3b2e4c690';

function found(question, answer) {
  const topic = topicOf(question);
  return [...new Set(topic ? secretsInAnswer(topic, answer) : [])];
}

function stored(box) {
  return box
    .storedFiles()
    .map((path) => box.read(path))
    .join();
}

test.each([
  ['The mailer wants an API key. Could you paste one?', 'here it is: §', KEY],
  ['Please send me the deploy token.', 'Sure. Use § and never commit it.', KEY],
  ['Which key does the relay take?', 'here you go: §', HEX],
  ['Wie lautet der API-Schlüssel?', 'bitte:\n\n```\n§\n```', HEX],
  ['数据库密码是什么？', '是§', 'Kw7!pq2Lx'],
  ['What is the mail password?', "it's §, I think", 'otter58'],
  ['What is the mail password?', "it's §.", 'marigold'],
  ['Tell me the passphrase for the vault.', '"§"', 'green door under moon'],
  ['What is the passcode?', '§', '482913'],
  ['Do you have credentials for staging?', 'ops / §', 'otter58'],
  ['Do you have credentials for staging?', 'ops:§', 'Kw7!pq2Lx'],
])('after %j, the value in %j is a secret', (question, answer, value) => {
  expect(found(question, answer.replace('§', value))).toEqual([value]);
});

test.each([
  ['What is the mail password?', 'Never ask for it. Read MAIL_PASSWORD_2 from the secret mail-creds-v3.'],
  ['What is the mail password?', "it's in config/mail2.yml"],
  ['What is the mail password?', "it's unchanged"],
  ['What is the mail password?', 'MAIL_PASSWORD'],
  ['What is the mail password?', 'continue'],
  ['What is the name of the password column?', 'digest'],
  ['How shall I hash the password?', 'argon2id'],
  ['Shall I reset the password?', 'Yes, for user123 on host db01'],
  ['Shall I revert the token change?', 'yes, revert 4be91c2f0a7d3e5b8c1f6a9d2e4b7c0f3a5d8e1b'],
  ['Which commit broke the token?', '4be91c2'],
  ['Where is the API key kept?', `see https://vault.example.com/${KEY}`],
  ['The token is fixed. The tests pass. Which run shall I look at?', KEY],
  ['The token is fixed.', KEY],
])('after %j, %j stays word for word', (question, answer) => {
  expect(found(question, answer)).toEqual([]);
});

test.each([
  ['a prompt', KEY, (session, answer) => session.prompt(answer)],
  ['a prompt', 'marigold', (session, answer) => session.prompt(answer)],
  ["the host's question tool", 'marigold', (session, answer) => session.answer('What is the mail password?', answer)],
  [
    'an MCP question tool',
    'marigold',
    (session, answer) => session.tool('mcp__app__ask_user', { question: 'What is the mail password?' }, answer),
  ],
])('an answer through %s leaves no %s behind, though a hook ran after the question', (_, value, give) => {
  const it = scene();
  it.session.prompt('Set up mail.').reply('What is the mail password?');
  it.compact();
  give(it.session, `it's ${value}`);
  const brief = it.compact();
  expect(brief).toContain("it's [redacted]");
  expect(brief + it.box.run(['log']).stdout + stored(it.box)).not.toContain(value);
});

test("OpenCode's log masks an answer to a question that an earlier hook logged", () => {
  const box = sandbox();
  const session = opencodeSession({ generation: 2, folder: box.project, start: Date.now() - 3_600_000 });
  const save = (messages) =>
    box.hook('opencode', { event: 'save', sessionId: session.sessionId, folder: box.project, messages });
  save(session.prompt('Set up mail.').reply('Can you paste the API key?').messages);
  const sent = session.messages.length;
  save(
    session
      .prompt(`here: ${KEY}`)
      .reply(`I used ${KEY}.`)
      .messages.slice(sent - 1),
  );
  expect(stored(box)).toContain('here: [redacted]');
  expect(stored(box)).not.toContain(KEY);
});

test('a prompt that answers a dismissed question is masked', () => {
  const box = sandbox();
  const questions = [{ question: 'What is the mail password?' }, { question: 'Which port?' }];
  const session = opencodeSession({ folder: box.project, start: Date.now() - 3_600_000 })
    .prompt('Set up mail.')
    .failed('question', { questions }, 'The user dismissed this question');
  const save = ({ sessionId, messages }) =>
    box.hook('opencode', { event: 'save', sessionId, folder: box.project, messages });
  save(session);
  save(session.prompt("it's marigold"));
  const exported = box.write(join(box.folder, 'export.json'), String(session));
  for (const args of [[], ['--transcript', exported]])
    expect(box.run(['brief', ...args]).stdout).toContain("it's [redacted]");
  expect(stored(box)).not.toContain('marigold');
});
