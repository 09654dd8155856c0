// Adds a line to ~/agent-turns.log. For a desktop notification, end with this instead:
//   execFileSync('notify-send', ['--', basename(project), headline]);
import { appendFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';

const { project, headline, reportPath } = await json(process.stdin);
appendFileSync(join(homedir(), 'agent-turns.log'), `${basename(project)}: ${headline} ${reportPath}\n`);
