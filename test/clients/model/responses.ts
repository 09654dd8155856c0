// OpenAI's Responses API, as Codex uses it in code mode, where a call's input is a script.
export const responses = {
  serves: (url) => url === '/v1/responses',

  kindOf: (body) => (JSON.stringify(body.input.at(-1)).includes('CONTEXT CHECKPOINT COMPACTION') ? 'summary' : 'agent'),

  summary: (text) => text,

  encode({ text, call, tokens }, { id }) {
    const item = call
      ? { type: 'custom_tool_call', call_id: `call_${id}`, status: 'completed', ...call }
      : { type: 'message', role: 'assistant', phase: 'final_answer', content: [{ type: 'output_text', text }] };
    const usage = { input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 };
    return [
      { type: 'response.created', response: { id: `resp_${id}` } },
      { type: 'response.output_item.done', output_index: 0, item: { id: `item_${id}`, ...item } },
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ];
  },
};
