// Runs before every tool call, so it loads only what it takes to see that no guard is concerned.
import { loadConfig } from '../config/load.ts';
import { messageOf } from '../failure.ts';
import { concernsOf } from '../guards/concerns.ts';
import type { HookAnswer, HookCall } from '../hosts/hook-contract.ts';
import type { Host } from '../hosts/host.ts';
import { rootAt } from '../workspace/roots.ts';

export async function beforeTool(host: Host, call: HookCall & { moment: 'beforeTool' }): Promise<HookAnswer> {
  try {
    const root = rootAt(call.startFolder ?? call.folder);
    const { config, problems } = await loadConfig(root);
    const concerns = concernsOf(call.tool, config.guards);
    if (!concerns && problems.length === 0) return {};
    return await (await import('./enforce.ts')).enforce(host, call, root, concerns);
  } catch (error) {
    const { reportFailure } = await import('./report-failure.ts');
    reportFailure(host.name, messageOf(error));
    return { notice: 'dogear: the guards failed, so this call was not checked. `dogear doctor` gives the cause.' };
  }
}
