import { asObject, asObjects, asText } from '../../text/json.ts';
import type { HostHooks } from '../contract/hooks.ts';
import { decode, hooks as opencode } from '../opencode/hooks.ts';
import { inOpencodeTerms } from './messages.ts';
import { opencodeTool } from './tools.ts';

export const hooks: HostHooks = {
  ...opencode,
  decode(payload) {
    const asked = asObject(payload.call);
    const name = asText(asked.tool);
    const call = decode(
      {
        ...payload,
        call: { ...asked, tool: opencodeTool(name, asObject(asked.input)) },
        messages: asObjects(payload.messages).map(inOpencodeTerms),
      },
      () => import('./translate.ts'),
    );
    // A rule names a tool as Kilo does.
    return call?.moment === 'beforeTool' ? { ...call, tool: { ...call.tool, name } } : call;
  },
};
