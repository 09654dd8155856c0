// A driver has:
//   name, host              its own name, and dogear's name for the host
//   package, executable     the pinned client, and its program below node_modules
//   minimumNode             the oldest Node that runs the client, if that is newer than the one dogear needs
//   tools                   the model's call for each kind of step
//   fullTokens              a usage that makes the client compact
//   configure(stage)        points the client at the scripted model
//   open(stage, options)    a session, with prompt(text) and close()
//   briefComesLate          whether the brief misses the first request after a compaction, and is in the second
//   resumes                 whether the session also has `id` and compact(), and open() takes `resume`
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import { kilo } from './kilo.ts';
import { opencode, opencode2 } from './opencode.ts';
import { pi } from './pi.ts';
import { qwen } from './qwen.ts';

export const DRIVERS = [claude, codex, opencode, opencode2, kilo, copilot, gemini, pi, qwen];
