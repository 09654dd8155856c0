// Runs before every tool call, so it loads only what it takes to see that no guard is concerned.
import { glanceAtRules } from '../config/glance.ts';
import { rootAt } from '../disk/project.ts';
import { messageOf } from '../failure.ts';
import { concernsOf } from '../guards/concerns.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import type { Host } from '../hosts/contract/host.ts';

export async function beforeTool(host: Host, call: HookCall & { moment: 'beforeTool' }): Promise<HookAnswer> {
  try {
    const root = rootAt(call.startFolder ?? call.folder);
    const rules = glanceAtRules(root);
    if (rules && !concernsOf(call.tool, { off: [], rules })) return {};
    return await (await import('./enforce.ts')).enforce(host, call, root);
  } catch (error) {
    const { reportFailure } = await import('./report-failure.ts');
    reportFailure(host.name, messageOf(error));
    return { notice: 'dogear: the guards failed, so this call was not checked. `dogear doctor` gives the cause.' };
  }
}
