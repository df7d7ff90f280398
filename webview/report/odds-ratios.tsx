import type { VNode } from 'preact';
import { Section, Table } from '../controls/layout';
import { Term } from '../controls/tooltip';
import { countOf, formatSmall, inOrder } from '../format';
import type { Selection } from './selection';

export function OddsRatios({ selection: { result, labels } }: { selection: Selection }): VNode | null {
  if (!result.oddsRatios) return null;
  const { rows, terms } = result.oddsRatios;
  return (
    <Section
      title="Odds ratios"
      lead={`What each change multiplies the odds of “${labels.positive}” by, with the other columns held fixed. They come from one separate fit to ${countOf(rows, 'row')}. Those whose interval leaves out 1 are bold.`}
    >
      <Table label="Odds ratios" head={['Column', 'Change', 'Odds ratio', '95% interval']}>
        {terms.map(({ column, change, ratio, interval }) => {
          const Figure = interval && (interval[0] > 1 || interval[1] < 1) ? 'strong' : 'span';
          return (
            <tr>
              <th scope="row">{column}</th>
              <td>{inOrder(change)}</td>
              <td>
                {ratio === undefined ? (
                  <Term means="It repeats other columns or picks out only one class, so the rows cannot settle it.">
                    –
                  </Term>
                ) : (
                  <Figure>{formatSmall(ratio)}</Figure>
                )}
              </td>
              <td class="muted">{interval?.map(formatSmall).join('–')}</td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
