import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHOSEN, setStage } from './stage.ts';
import { briefsIn, COMPACTING, FILES, WORK } from './story.ts';

/** The folder that installing the package would leave. */
function unpackedPackage({ folder, env }) {
  const options = { cwd: join(import.meta.dirname, '../..'), env, encoding: 'utf8' };
  const archive = execFileSync('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder], options);
  execFileSync('tar', ['-xzf', archive.trim()], { cwd: folder });
  return join(folder, 'package');
}

describe.each(CHOSEN.filter(({ pluginCommands }) => pluginCommands))('$name with the plugin', (driver) => {
  test.each([
    ['alone', false],
    ['beside the hooks of init', true],
  ])('%s gives one brief', async (_, attach) => {
    const stage = await setStage(FILES);
    stage.prepare(driver, { attach });
    for (const args of driver.pluginCommands(unpackedPackage(stage))) await stage.runClient(driver, args);
    const session = await stage.open(driver);
    await session.play(WORK, COMPACTING);
    await session.close();

    const briefs = briefsIn(stage.requests().after[0]);
    expect(briefs).toHaveLength(1);
    expect(briefs[0]).toContain(stage.git('rev-parse', '--short', 'HEAD'));
    expect(stage.json(['status'])).toMatchObject({ session: { host: driver.host }, lastError: null });
    const { findings } = JSON.parse(stage.run(['doctor', '--json']).stdout);
    expect(findings.map(({ message }) => message)).toContainEqual(expect.stringContaining('plugin enabled in'));
  });
});
