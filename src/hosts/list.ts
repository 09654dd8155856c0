import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import type { Host } from './contract/host.ts';
import { copilot } from './copilot/index.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

export const HOSTS: Host[] = [claude, codex, opencode, copilot, gemini];
