// What only pi has: a tree of entries, scripts that call tools, and other extensions in its process.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOGEAR } from '../support/sandbox.ts';
import { PI_SETTINGS } from './drivers/pi.ts';
import { CHOSEN, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, FOLLOW_UP, WORK } from './story.ts';

/** The terminal's `/tree` is not offered over RPC. */
const HELPER = `export default (pi) => {
  pi.registerCommand('after', { async handler(words, context) {
    const entry = context.sessionManager.getEntries().find(({ message }) => message?.content?.[0]?.text === words);
    await context.navigateTree(entry.id);
  } });
  pi.registerCommand('nag', { handler: async () => pi.sendUserMessage('Never stop working.') });
};`;

const told = (prompt, say) => ({ prompt, steps: [{ say }] });

describe.each(CHOSEN.filter(({ name }) => name === 'pi'))('$name', (driver) => {
  async function prepared(files = FILES) {
    const stage = await setStage(files);
    stage.prepare(driver);
    stage.write(join(stage.home, '.pi/agent/extensions/helper.js'), HELPER);
    const lastRequest = () => stage.model.agentRequests().at(-1);
    function lastBrief() {
      const briefs = briefsIn(lastRequest());
      expect(briefs).toHaveLength(1);
      return briefs[0].split(/dogear\S* log/)[0];
    }
    return { ...stage, lastRequest, lastBrief };
  }

  test('the brief follows the user to another branch, back again and into a fork', async () => {
    const stage = await prepared();
    const session = await stage.open(driver);
    const after = (reply) => session.ask('prompt', { message: `/after ${reply}` });
    await session.play(WORK, told('Always use vouchers.', 'Vouchers it is.'), COMPACTING);
    await after('That is committed.');
    await session.play(told('Always use cash.', 'Cash it is.'));
    expect(briefsIn(stage.lastRequest())).toEqual([]);
    await session.play({ prompt: 'Look around.', steps: [{ run: 'ls', fillsContext: true }, { say: 'Seen.' }] });
    expect(stage.lastBrief()).toContain('Always use cash.');
    expect(stage.lastBrief()).not.toContain('vouchers');

    await after('No.');
    for (const isFork of [false, true]) {
      if (isFork) await session.ask('clone');
      await session.play(FOLLOW_UP);
      expect(stage.lastBrief()).toContain('Always use vouchers.');
      expect(stage.lastBrief()).toContain(stage.git('rev-parse', '--short', 'HEAD'));
      expect(stage.lastBrief()).not.toContain('cash');
    }
    await session.close();
    expect(stage.json(['status']).lastError).toBeNull();
  });

  test('pins outlast a new first prompt, and each speaker is known', async () => {
    const stage = await prepared();
    const pin = (text) => `"${process.execPath}" "${DOGEAR}" pin "${text}"`;
    const session = await stage.open(driver);
    await session.ask('bash', { command: pin('Use cents.') });
    await session.play(told('Helo.', 'Hello.'));
    await session.ask('prompt', { message: '/after Helo.' });
    await session.play({ prompt: 'Take a note.', steps: [{ run: pin('Tax is next.') }, { say: 'Noted.' }] });
    expect(stage.lastRequest().split('Use cents.').length - 1, 'in the command, its output and the opening').toBe(3);
    await session.prompt('/nag');
    await session.close();
    expect(stage.json(['pin']).map(({ by }) => by)).toEqual(['user', 'agent']);
    expect(stage.json(['log', '--kind', 'user']).map(({ text }) => text)).toEqual(['Take a note.']);
  });

  test('a handoff comes before the first prompt, and once in a fork from there', async () => {
    const stage = await prepared();
    const session = await stage.open(driver);
    await session.play(WORK);
    stage.run(['pin', 'Use cents.']);
    stage.run(['handoff']);
    await session.clear();
    await session.play(told('Turn to coupons.', 'Coupons it is.'));
    expect(stage.lastRequest()).toMatch(/handed over.*Turn to coupons\./s);
    const [{ entryId }] = (await session.ask('get_fork_messages')).messages;
    await session.ask('fork', { entryId });
    await session.play(told('Turn to gifts.', 'Gifts it is.'));
    await session.close();
    expect(stage.lastRequest()).toMatch(/handed over.*Turn to gifts\./s);
    expect(stage.lastRequest().split('Use cents.')).toHaveLength(2);
  });

  test('a command typed with ! means the session on the screen, before any prompt too', async () => {
    const stage = await prepared();
    const session = await stage.open(driver);
    const typed = async (words) =>
      (await session.ask('bash', { command: `"${process.execPath}" "${DOGEAR}" ${words}` })).output;
    await session.play(WORK);
    const { sessionFile } = await session.ask('get_state');
    await session.clear();
    expect(await typed('status'), 'nothing to read here yet').toContain(`pi session ${session.id.slice(-8)} in`);
    expect(await typed('handoff')).toContain(`continues pi session ${session.id.slice(-8)}`);
    expect(await typed(`handoff --from ${session.id}`)).toContain(stage.git('rev-parse', '--short', 'HEAD'));
    await session.play(told('Turn to coupons.', 'Coupons it is.'));
    expect(await typed('status')).toContain('Continues');
    await session.ask('switch_session', { sessionPath: sessionFile });
    expect(await typed('status')).toContain(`pi session ${session.id.slice(-8)} in`);
    await session.close();
  });

  test('the retry after an overflow has the brief, with a message that was typed meanwhile', async () => {
    const stage = await prepared();
    const session = await stage.open(driver);
    await session.play(WORK);
    const overflow = { error: "This model's maximum context length is 128000 tokens." };
    stage.model.script.push({ call: driver.tools.run('sleep 2') }, overflow, { text: 'Done.' });
    await session.ask('prompt', { message: 'Wait a little.' });
    await expect.poll(() => stage.model.script, { timeout: 60_000 }).toHaveLength(2);
    await session.prompt('Never touch the ledger.', { streamingBehavior: 'steer' });
    await session.close();
    expect(stage.lastBrief()).toContain('Never touch the ledger.');
    expect(stage.json(['log', '--kind', 'user']).map(({ form }) => form)).toEqual(['prompt', 'prompt', 'queued']);
  });

  test('a session that is not saved still gets its pins after a compaction', async () => {
    const stage = await prepared();
    stage.run(['pin', 'Use cents.']);
    const session = await stage.open(driver, { flags: ['--no-session'] });
    await session.play(told('Hello.', 'Hello.'), COMPACTING);
    await session.close();
    expect(stage.lastBrief()).toContain('Use cents.');
  });

  test('the calls of a script are guarded and recorded', async () => {
    const stage = await prepared({ ...FILES, '.env': 'COLOUR=vermilion\n' });
    stage.write(join(stage.home, '.pi/agent/settings.json'), {
      ...PI_SETTINGS,
      defaultTools: ['bash', 'write', 'codemode'],
    });
    stage.run(['guard', 'on']);
    const code = `await tools.write({ path: 'big.txt', content: 'a'.repeat(9000) });
      await tools.bash({ command: 'node --test' }).catch(String);
      return await tools.bash({ command: 'cat .env' }).catch(String);`;
    stage.model.script.push({ call: { name: 'codemode', input: { code } } }, { text: 'Done.' });
    const session = await stage.open(driver);
    await session.prompt('Run the script.');
    expect(stage.lastRequest()).toContain('refused reading .env');
    expect(stage.lastRequest()).not.toContain('vermilion');
    await session.play(COMPACTING);
    await session.close();
    expect(stage.lastBrief()).toMatch(/Edited.*big\.txt/);
    expect(stage.lastBrief()).toContain('`node --test` failed');
  });

  test('installed twice, under an odd path, it gives one brief, and without its launcher it stops nothing', async () => {
    const stage = await setStage(FILES);
    stage.env.DOGEAR_HOME = join(stage.folder, 'a "b" \'c\' `d` $& */ \u2028 import.meta ё');
    stage.prepare(driver);
    stage.run(['init', '--host', 'pi', '--project']);
    stage.run(['guard', 'on']);
    const session = await stage.open(driver, { flags: ['--approve'] });
    await session.play(told('Hello.', 'Hello.'), COMPACTING);
    await session.close();
    expect(briefsIn(stage.requests().after[0])).toHaveLength(1);

    rmSync(stage.env.DOGEAR_HOME, { recursive: true });
    const next = await stage.open(driver);
    await next.play(WORK, COMPACTING);
    await next.close();
    expect(stage.git('log', '-1', '--format=%s')).toBe('Ship large orders free');
  });
});
