// The ONNX form of a recipe. Dates have one, but text and history do not.
import { InputError } from '../../diagnostics/diagnostic';
import { DAY, HOUR } from '../features/calendar';
import type { Recipe } from '../features/recipe';
import type { Graph, Operand, Tensor } from './graph';

/** @param inputs The table's columns, by name. */
export function recipeToOnnx({ steps }: Recipe, graph: Graph, inputs: ReadonlyMap<string, Tensor>): Tensor[] {
  const timeOf = ({ column, unit }: { column: string; unit: number }): Tensor =>
    graph.multiply(inputs.get(column)!, unit);
  return steps.map((step) => {
    if (step.kind === 'copy') return inputs.get(step.column)!;
    if (step.kind === 'interval') return graph.divide(graph.subtract(timeOf(step.to), timeOf(step.from)), DAY);
    if (step.kind === 'calendar') return calendarToOnnx(graph, timeOf(step.date))[step.part]();
    throw new InputError('no-onnx-form', { name: 'entity' in step ? 'history' : 'free text' });
  });
}

function calendarToOnnx(graph: Graph, time: Tensor) {
  const quotient = (x: Operand, divisor: number): Tensor => graph.op('Floor', [graph.divide(x, divisor)]);
  const modulo = (x: Operand, divisor: number): Tensor =>
    graph.subtract(x, graph.multiply(quotient(x, divisor), divisor));
  return {
    hour: () => modulo(quotient(time, HOUR), 24),
    weekday: () => modulo(graph.add(quotient(time, DAY), 3), 7),
    // Neri and Schneider (2022), with days counted from 1 March of the year 0.
    month() {
      const days = graph.add(quotient(time, DAY), 719_468);
      const dayWithin = (day: Tensor, quarterDays: number): Tensor =>
        quotient(modulo(graph.add(graph.multiply(day, 4), 3), quarterDays), 4);
      const dayOfYear = dayWithin(dayWithin(days, 146_097), 1461);
      return modulo(graph.add(quotient(graph.add(graph.multiply(dayOfYear, 5), 2), 153), 2), 12);
    },
  };
}
