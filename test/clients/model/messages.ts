// Anthropic's Messages API, as Claude Code uses it.
export const messages = {
  serves: (url) => /^\/v1\/messages(\?|$)/.test(url),

  // A summary request has the same tools as any other, so only its closing text tells.
  kindOf(body) {
    const closing = JSON.stringify(
      body.messages.slice(body.messages.findLastIndex(({ role }) => role === 'assistant') + 1),
    );
    if (closing.includes('<summary>') && /TEXT ONLY|<analysis>/.test(closing)) return 'summary';
    return body.tools?.length ? 'agent' : 'aside';
  },

  summary: (text) => `<summary>${text}</summary>`,

  encode({ text, call, tokens }, { id, body }) {
    const usage = { input_tokens: tokens, output_tokens: 10 };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, content: [], usage };
    const [block, delta] = call
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: call.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: 'text', text: '' },
          { type: 'text_delta', text },
        ];
    return [
      { type: 'message_start', message },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};
