import { z } from 'zod';
import { Fraction } from '../../model/fraction.js';
import { defineTool } from '../tool.js';
import { ToolError } from '../tool-error.js';
import { textArgument } from './arguments.js';

export const calculate = defineTool({
  name: 'calculate',
  description: 'Works out an arithmetic expression exactly, to ten decimal places.',
  input: z.strictObject({
    expression: textArgument('Plain decimals with + - * / and brackets, such as (120.50 + 30) * 1.2', 1000),
  }),
  run: ({ expression }) => ({ value: evaluate(expression).toString() }),
});

function evaluate(expression: string): Fraction {
  const tokens = (expression.match(/\d+(?:\.\d+)?|\S/g) ?? []).reverse();
  const take = (symbol: string): boolean => tokens.at(-1) === symbol && tokens.pop() !== undefined;
  const unexpected = (): ToolError =>
    new ToolError(`Unexpected ${tokens.at(-1) ?? 'end'}. Use plain decimals, + - * / and brackets.`);

  function terms(): Fraction {
    let value = factors();
    for (;;) {
      if (take('+')) value = value.plus(factors());
      else if (take('-')) value = value.plus(factors().negated());
      else return value;
    }
  }

  function factors(): Fraction {
    let value = operand();
    for (;;) {
      if (take('*')) value = value.times(operand());
      else if (take('/')) value = value.times(divisor());
      else return value;
    }
  }

  function divisor(): Fraction {
    const inverse = operand().inverse();
    if (!inverse) throw new ToolError('Division by zero.');
    return inverse;
  }

  function operand(): Fraction {
    if (take('-')) return operand().negated();
    if (take('(')) {
      const inner = terms();
      if (!take(')')) throw unexpected();
      return inner;
    }
    const number = Fraction.parse(tokens.at(-1) ?? '');
    if (!number) throw unexpected();
    tokens.pop();
    return number;
  }

  const value = terms();
  if (tokens.length > 0) throw unexpected();
  return value;
}
