// Node's compile cache holds only what V8 compiles as it loads a file, and V8 puts a function off until its first call.
// So every hook would compile its functions again. V8 makes an exception for a function in parentheses.
import { parseAst } from 'rolldown/parseAst';
import { Visitor } from 'rolldown/utils';

/** A declaration cannot stand in parentheses, so each top-level one becomes a variable that is set first. */
function withoutDeclarations(code) {
  const { body } = parseAst(code);
  const rank = (statement) => (statement.directive ? 0 : statement.type === 'FunctionDeclaration' ? 1 : 2);
  return body
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ type, id, start, end }) =>
      type === 'FunctionDeclaration'
        ? `var ${id.name}=${code.slice(start, id.start)}${code.slice(id.end, end)}`
        : code.slice(start, end),
    )
    .join(';');
}

function withParentheses(code) {
  const pieces = code.split('');
  const enclose = ({ start, end }) => {
    pieces[start] = `(${pieces[start]}`;
    pieces[end - 1] += ')';
  };
  new Visitor({
    ArrowFunctionExpression: enclose,
    FunctionExpression(node) {
      // A method has no `function` keyword, and cannot be enclosed.
      if (code[node.start] !== '(') enclose(node);
    },
  }).visit(parseAst(code));
  return pieces.join('');
}

/** The same CommonJS program, written so that V8 compiles its functions when it loads. */
export const withEagerFunctions = (code) => withParentheses(withoutDeclarations(code));
