// The tools that Kilo adds to OpenCode's, in terms that OpenCode's adapter knows. Taken from 7.7.9.
import type { JsonObject } from '../../text/json.ts';

const LIKE = new Map([
  ['semantic_search', 'grep'],
  ['notebook_read', 'grep'],
  ['notebook_edit', 'edit'],
]);

/** With their underscores, these would pass for the tools of MCP servers. */
const OTHERS = new Set([
  'agent_manager',
  'agent_manager_models',
  'background_process',
  'board_post',
  'board_read',
  'browser_open',
  'cancel_wakeup',
  'cron_create',
  'cron_delete',
  'cron_list',
  'generate_image',
  'get_context_info',
  'goal_report',
  'kilo_local_recall',
  'kilo_memory_recall',
  'kilo_memory_save',
  'link_pr',
  'notebook_execute',
  'notify_user',
  'open_plan',
  'repo_clone',
  'repo_overview',
  'schedule_wakeup',
  'send_file',
]);

export function opencodeTool(name: string, { action }: JsonObject): string {
  if (name === 'background_process' && (action === 'start' || action === 'monitor')) return 'bash';
  return LIKE.get(name) ?? (OTHERS.has(name) ? name.replaceAll('_', '') : name);
}
