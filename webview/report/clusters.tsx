import type { VNode } from 'preact';
import { listOf } from '../../src/diagnostics/wording';
import { Chart } from '../charts/chart';
import { scoreByKChart } from '../charts/score-by-k';
import { profileChart, silhouetteChart, type EkrDetails } from '../charts/silhouettes';
import { Section, Table } from '../controls/layout';
import { Select } from '../controls/select';
import { formatCount } from '../format';
import { editor } from '../host';
import { useSaved } from '../view-state';
import { RerunLink } from './rerun';
import type { Selection } from './selection';

const fates = { cut: 'Cut down', grown: 'Grown by ADASYN', kept: 'Kept as it was' };

/** How EKR split the common class, and what it did with each part. */
export function Clusters({ selection, details }: { selection: Selection; details: EkrDetails }): VNode {
  const { report, result, binary } = selection;
  const { sweep, chosenK, clusters } = details;
  const [pickedK, pickK] = useSaved('k', chosenK);
  const profiled = sweep.find(({ k }) => k === pickedK) ?? sweep.find(({ k }) => k === chosenK);
  const choices = sweep.map(({ k }) => ({ value: k, name: k === chosenK ? `${k} (chosen)` : String(k) }));
  const everyK = [...new Set(binary.chosenK)].sort((a, b) => a - b).map(String);
  const others = everyK.length > 1 ? ` Over all the splits it chose ${listOf(everyK)}.` : '';
  const head = ['Cluster', 'Rows', 'What happened', 'Rows after'];
  return (
    <Section
      title="Clusters of the common class"
      lead={`In the first split, EKR made k = ${chosenK} clusters and brought each to the size of the rare class.${others}`}
      actions={profiled && <Select label="Profile for k" value={profiled.k} choices={choices} onChange={pickK} />}
    >
      <div class="grid halves">
        {sweep.length > 0 && <Chart spec={silhouetteChart(details)} />}
        {profiled && <Chart spec={profileChart(profiled)} />}
        <div>
          <h3>What happened to each cluster</h3>
          <Table label="What happened to each cluster" head={head}>
            {clusters.map(({ size, action, resampledTo }, i) => (
              <tr>
                <th scope="row">{i + 1}</th>
                <td>{formatCount(size)}</td>
                <td>{fates[action]}</td>
                <td>{formatCount(resampledTo)}</td>
              </tr>
            ))}
          </Table>
        </div>
        {result.scoreByK ? (
          <Chart spec={scoreByKChart(result.name, result.scoreByK)} />
        ) : (
          <div>
            <h3>Score against k</h3>
            <p class="muted">
              This trains the method again at every k, so it is measured only on request
              {!editor && ', with --score-by-k'}.{' '}
              <RerunLink report={report} change={{ scoreByK: true }}>
                Rerun and score every k
              </RerunLink>
            </p>
          </div>
        )}
      </div>
    </Section>
  );
}
