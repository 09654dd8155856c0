// Google's generateContent API, as Gemini CLI uses it.
export const generateContent = {
  serves: (url) => /:(streamG|g)enerateContent/.test(url),

  kindOf(body) {
    if (body.tools?.some((tool) => tool.functionDeclarations?.length)) return 'agent';
    return JSON.stringify(body.systemInstruction ?? '').includes('state_snapshot') ? 'summary' : 'aside';
  },

  summary: (text) => `<state_snapshot>${text}</state_snapshot>`,

  encode({ text, call, tokens }, { url }) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text };
    const answer = {
      candidates: [{ index: 0, finishReason: 'STOP', content: { role: 'model', parts: [part] } }],
      usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 10, totalTokenCount: tokens + 10 },
    };
    return url.includes(':stream') ? [answer] : answer;
  },
};
