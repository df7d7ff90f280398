import type { VNode } from 'preact';
import { countOf } from '../../src/diagnostics/wording';
import type { Report } from '../../src/protocol/report/report';
import { barChart } from '../charts/bars';
import { Chart } from '../charts/chart';
import { Section } from '../controls/layout';

/** The words of each text column that count most for and against the positive class. */
export function Words({ report: { topWords = [], dataset } }: { report: Report }): VNode {
  const chart = (title: string, words: readonly { word: string; weight: number; rows: number }[]): VNode[] => {
    const rows = words.map(({ word, weight, rows: count }) => ({
      name: word,
      values: [Math.abs(weight)],
      text: countOf(count, 'row'),
    }));
    return rows.length > 0 ? [<Chart spec={barChart({ title, caption: '', unit: 'Weight', rows })} />] : [];
  };
  return (
    <>
      {topWords.map((found) => (
        <Section title={`Words in ${found.column}`} lead="Only words that stand in at least ten rows are named.">
          <div class="grid halves">
            {chart(`For “${dataset.positiveLabel}”`, found.for)}
            {chart(`Against “${dataset.positiveLabel}”`, found.against)}
          </div>
        </Section>
      ))}
    </>
  );
}
