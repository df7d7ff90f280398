import type { VNode } from 'preact';
import { checksOf } from '../../src/protocol/report/checks';
import type { Report } from '../../src/protocol/report/report';
import { Icon } from '../controls/layout';
import { inOrder } from '../format';
import { useSaved } from '../view-state';
import { RerunLink } from './rerun';

/** Every warning is shown, and then only enough other lines to make this many, so that the scores stay in view. */
const FIRST_SHOWN = 4;

export function Checks({ report }: { report: Report }): VNode | null {
  const [expanded, expand] = useSaved('all checks', false);
  const checks = checksOf(report);
  if (checks.length === 0) return null;
  const first = checks.filter(({ severity }, i) => i < FIRST_SHOWN || severity === 'warning');
  const hidden = checks.length - first.length;
  return (
    <section class="checks" aria-labelledby="checks-title">
      <h2 id="checks-title">Checks</h2>
      <ul>
        {(expanded ? checks : first).map(({ severity, text, remedy }) => (
          <li class={severity}>
            <Icon kind={severity} />
            <p>
              {inOrder(text)}{' '}
              {remedy && (
                <RerunLink report={report} change={remedy.change}>
                  {remedy.label}
                </RerunLink>
              )}
            </p>
          </li>
        ))}
        {hidden > 0 && (
          <li class="more">
            <button class="link" aria-expanded={expanded} onClick={() => expand(!expanded)}>
              {expanded ? 'Show fewer' : `Show ${hidden} more`}
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}
