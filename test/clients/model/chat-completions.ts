// OpenAI's Chat Completions API, as Copilot CLI, OpenCode and pi use it.
const ASKS_FOR_SUMMARY = /detailed summary of the conversation|## Objective/i;

export const chatCompletions = {
  serves: (url) => url === '/v1/chat/completions',

  // OpenCode 2 may end an ordinary request with the summary itself, which has the heading that it asked for.
  kindOf(body) {
    const last = JSON.stringify(body.messages.at(-1));
    if (ASKS_FOR_SUMMARY.test(last) && !last.includes('<conversation-checkpoint>')) return 'summary';
    if (last.includes('state_snapshot') && !last.includes('Resume the prior task')) return 'summary';
    if (last.includes('Update the existing checkpoint')) return 'summary';
    if (JSON.stringify(body.messages[0]).includes('You are a context summarization assistant')) return 'summary';
    return body.tools?.length ? 'agent' : 'aside';
  },

  summary: (text) => `## Objective\n- ${text}`,

  encode({ text, call, tokens }, { id, body }) {
    const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const message = {
      role: 'assistant',
      content: text ?? null,
      tool_calls: call && [{ index: 0, id: `call_${id}`, type: 'function', function: called }],
    };
    const choice = { index: 0, finish_reason: call ? 'tool_calls' : 'stop' };
    const usage = { prompt_tokens: tokens, completion_tokens: 10, total_tokens: tokens + 10 };
    const completion = { id: `chat_${id}`, created: 0, model: body.model, usage };
    if (!body.stream) return { ...completion, object: 'chat.completion', choices: [{ ...choice, message }] };
    return [{ ...completion, object: 'chat.completion.chunk', choices: [{ ...choice, delta: message }] }, '[DONE]'];
  },
};
