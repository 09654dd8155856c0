import { appendFileSync } from 'node:fs';
import { contextAt } from '../../src/context.ts';
import { projectAt } from '../../src/disk/project.ts';
import { HOSTS } from '../../src/hosts/list.ts';
import { loadSession } from '../../src/session/load.ts';
import { saveSession } from '../../src/session/save.ts';
import { sandbox } from './sandbox.ts';

const box = sandbox();
const project = projectAt(box.project);
let count = 0;

/** Appends each part in turn, with a hook's load and save after it. */
export async function readIn(hostName, parts) {
  const id = `s${count++}`;
  const host = HOSTS.find(({ name }) => name === hostName);
  const session = { host, id, project, transcript: box.write(`../${id}.jsonl`, '') };
  const loads = [];
  for (const part of parts) {
    appendFileSync(session.transcript, part);
    const context = await contextAt(box.project, box.env);
    loads.push(await loadSession(session, context));
    await saveSession(loads.at(-1), context);
  }
  return loads.at(-1);
}

/** Only a file's last sight needs a fingerprint, so earlier ones have it just where a run happened to end. */
export function facts({ state }) {
  return { ...state, steps: state.steps.map((step) => ({ ...step, fingerprint: undefined })) };
}
