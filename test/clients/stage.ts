import { mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, inject, onTestFinished } from 'vitest';
import { HOSTS } from '../../src/hosts/list.ts';
import { sandbox } from '../support/sandbox.ts';
import { startProcess } from './client-process.ts';
import { DRIVERS } from './drivers/list.ts';
import { SUMMARY, startModel } from './model/server.ts';

const executables = inject('executables');
const nodeFolders = inject('nodeFolders');

export const CHOSEN = DRIVERS.filter(({ name }) => name in executables);
export const SUPPORTED = CHOSEN.filter(({ host }) => HOSTS.some(({ name }) => name === host));

const PAUSE = { run: 'sleep 4' };

function replyOf(step, { tools, fullTokens }, project) {
  const usage = step.fillsContext && { tokens: fullTokens };
  if (step.say) return { text: step.say, ...usage };
  if (step.run) return { call: tools.run(step.run), ...usage };
  if (step.read) return { call: tools.read(join(project, step.read)), ...usage };
  return { call: tools.edit(join(project, step.edit), step.from, step.to), ...usage };
}

/** A throwaway home, a repository of `files` and a scripted model, on which any number of clients can appear. */
export async function setStage(files) {
  const box = sandbox({ git: true });
  const model = await startModel();
  onTestFinished(model.close);

  box.write(join(box.home, '.gitconfig'), '[user]\nname = Dev\nemail = dev@example.com\n');
  for (const [path, content] of Object.entries(files)) box.write(path, content);
  box.git('add', '.');
  box.git('commit', '--message', 'Start');
  // Codex does not work with its home below the temporary folder, so that folder is a sibling.
  mkdirSync(join(box.folder, 'tmp'));
  Object.assign(box.env, {
    TMPDIR: join(box.folder, 'tmp'),
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    // The model is no proxy, so a client's calls to anywhere else end there.
    HTTP_PROXY: model.url,
    HTTPS_PROXY: model.url,
    NO_PROXY: '127.0.0.1,localhost',
  });

  let isPaced = false;
  const stage = {
    ...box,
    model,

    /** Sets a client up as a user would have it, and runs `dogear init` for it unless told otherwise. */
    prepare(driver, { attach = true } = {}) {
      if (driver.minimumNode) box.env.PATH = nodeFolders[driver.name] + delimiter + box.env.PATH;
      // `init` asks the client on the PATH for its version, and installs only the hooks that it knows.
      box.env.PATH = dirname(executables[driver.name]) + delimiter + box.env.PATH;
      driver.configure(stage);
      if (attach) expect(box.run(['init', '--host', driver.host])).toMatchObject({ status: 0, stderr: '' });
    },

    /** Runs one of the client's own commands to its end. */
    runClient: (driver, args) => startProcess(stage, executables[driver.name], args).finish(),

    /** Opens a session: a new one, or with `resume` the one of that id. `project` may name another work tree. */
    async open(driver, { project = box.project, ...options } = {}) {
      const start = (args) => startProcess(stage, executables[driver.name], args, project);
      const session = await driver.open({ ...stage, project, start }, options);
      return {
        ...session,
        /** Types each turn's prompt, and has the model answer with its steps. */
        async play(...turns) {
          for (const { prompt, steps } of turns) {
            // Such a client gets a pause after the compaction, which a real model's time to answer would give it.
            const paced = steps.flatMap((step) => (step.fillsContext && driver.briefComesLate ? [step, PAUSE] : step));
            isPaced ||= paced.length > steps.length;
            model.script.push(...paced.map((step) => replyOf(step, driver, project)));
            await session.prompt(prompt);
            expect(model.script, 'steps that the client never asked for').toEqual([]);
          }
        },
      };
    },

    /** The agent's requests around the first compaction, which may have run in the background. `briefed` is the first that a brief can reach. */
    requests() {
      const all = model.agentRequests();
      const first = all.findIndex((text) => text.includes(SUMMARY));
      expect(first, 'a request that follows a compaction').toBeGreaterThan(0);
      const after = all.slice(first);
      return { before: all.slice(0, first), after, briefed: after[isPaced ? 1 : 0] };
    },
  };
  return stage;
}
