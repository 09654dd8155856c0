import type { Host } from '../contract/host.ts';
import { hooks } from './hooks.ts';

const SWITCH = /^(?:-[ycd]|--(?:yolo|continue|debug)|--[\w-]+=.*)$/;
const INTERACTIVE = /(?:^| )(?:-i|--prompt-interactive|--acp|--input-format[ =]stream-json)(?:[ =]|$)/;

/** A bare word is a prompt too, unless it may be the value of the option before it. */
function hasPrompt(words: string[]): boolean {
  const isBare = (word: string, index: number): boolean =>
    /^[^-]/.test(word) && words.slice(0, index).every((before) => SWITCH.test(before));
  return words.some((word, index) => /^(?:-p|--prompt)(?:=|$)/.test(word) || isBare(word, index));
}

const isServer = (words: string[]): boolean => words[0] === 'serve' || words.includes('--acp');

export const qwen: Host = {
  name: 'qwen',
  title: 'Qwen Code',
  callingAgent: (env) => (env.QWEN_CODE ? { sessionId: env.QWEN_CODE_SESSION_ID || undefined } : undefined),
  instructionFiles: ['QWEN.md', 'AGENTS.md'],
  shellKnowsSession: true,
  keptPromptBytes: 0,
  resumeCommand: 'qwen --resume ',
  isOneOff({ typedArguments }) {
    const words = typedArguments();
    return hasPrompt(words) && !isServer(words) && !INTERACTIVE.test(words.join(' '));
  },
  isServer,
  hooks,
  transcripts: async () => (await import('./transcripts.ts')).transcripts,
  setup: async () => (await import('./setup.ts')).setup,
};
