import { Failure } from '../failure.ts';
import { print } from '../terminal/print.ts';
import { findAttachments, forEachSite, planFeature } from './attachments.ts';
import { applyAndReport } from './carry-out.ts';
import { currentPlace } from './sites.ts';

export async function switchGuards(on: boolean, dryRun = false): Promise<void> {
  const { attachments, failures } = await findAttachments(currentPlace());
  if (attachments.length + failures.length === 0) {
    if (on) throw new Failure('dogear is not attached to any agent. Run `dogear init` first.');
    return print('Guards are off: dogear is not attached to any agent.');
  }
  const done = `guards turned ${on ? 'on' : 'off'} in`;
  failures.push(
    ...forEachSite(attachments, (attachment) => applyAndReport(planFeature(attachment, 'guard', on), done, dryRun)),
  );
  if (failures.length > 0) throw new Failure(failures.join('\n'));
  if (on && !dryRun) print('Restart running sessions to apply this. `dogear guard list` shows what is refused.');
}
