import { describe, expect, test } from 'vitest';
import { CHOSEN, setStage } from './stage.ts';
import { FILES, FOLLOW_UP } from './story.ts';

describe.each(CHOSEN.filter(({ host }) => host === 'gemini'))('$name', (driver) => {
  test('a long conversation in another script reaches the model whole', async () => {
    const stage = await setStage(FILES);
    stage.prepare(driver);
    stage.run(['pin', '--project', 'Keep the flat fee.']);
    // The client takes repetition for a loop.
    const say = Array.from({ length: 90_000 }, (_, at) => String.fromCharCode(0x4e00 + ((at * at + at) % 20_011))).join(
      '',
    );
    const session = await stage.open(driver);
    await session.play({ prompt: 'Translate the manual.', steps: [{ say }] }, FOLLOW_UP);

    const request = stage.model.agentRequests().at(-1);
    expect(request).toContain('Keep the flat fee.');
    expect(request.includes(say)).toBe(true);
  });
});
