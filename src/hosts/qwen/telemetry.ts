// The transcript does not say how a request to the model ended. A file of JSON lines beside it does.

import { withFile } from '../../disk/head-and-tail.ts';
import { asObject } from '../../text/json.ts';

/** Whether the last request for the prompt with this id ended in an error of the API. */
export type HasFailed = (promptId: string) => boolean;

/** The events with such a name are the long ones, and are about other things. */
const skips = (start: string): boolean => start.includes('"event.name":"qwen-code.');

function outcomesIn(path: string): [promptId: unknown, outcome: unknown][] {
  return withFile(path, (file) =>
    [...file.records({ offset: 0 }, file.size, { skips, goOn: () => true })]
      .map(({ systemPayload }) => asObject(asObject(systemPayload).uiEvent))
      .filter((event) => event['event.name'] === 'request_lifecycle')
      .map(({ promptId, outcome }) => [promptId, outcome]),
  );
}

/** Few sessions have a prompt with no answer, so the file is read only at the first question. */
export function failuresBeside(transcript: string): HasFailed {
  let outcomes: Map<unknown, unknown> | undefined;
  return (promptId) => {
    outcomes ??= new Map(outcomesIn(transcript.replace(/\.jsonl$/, '.telemetry.json')));
    return outcomes.get(promptId) === 'error';
  };
}
