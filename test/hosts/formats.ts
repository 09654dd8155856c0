import { claudeSession } from '../support/claude-session.ts';
import { codexSession } from '../support/codex-session.ts';
import { copilotSession } from '../support/copilot-session.ts';
import { geminiSession } from '../support/gemini-session.ts';
import { kiloSession, opencodeSession } from '../support/opencode-session.ts';
import { piSession } from '../support/pi-session.ts';
import { qwenSession } from '../support/qwen-session.ts';

/** Every format that a host writes, with its builder. */
export const FORMATS = [
  ['claude', 'its one format', claudeSession, {}],
  ['codex', 'code mode', codexSession, {}],
  ['codex', 'direct calls', codexSession, { direct: true }],
  ['codex', 'legacy code mode', codexSession, { legacy: true }],
  ['codex', 'legacy direct calls', codexSession, { legacy: true, direct: true }],
  ['copilot', 'its one format', copilotSession, {}],
  ['gemini', 'lines', geminiSession, {}],
  ['opencode', 'version 1', opencodeSession, { generation: 1 }],
  ['opencode', 'version 2', opencodeSession, { generation: 2 }],
  ['kilo', 'its one format', kiloSession, {}],
  ['pi', 'its one format', piSession, {}],
  ['qwen', 'its one format', qwenSession, {}],
] as const;
