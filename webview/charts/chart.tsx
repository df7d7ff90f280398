import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Menu } from '../controls/menu';
import { saveChart } from './save';
import { Legend, type Key } from './series';

/** A chart as data. Every chart is a function that returns one of these. */
export interface ChartSpec {
  readonly title: string;
  /** Says how to read the chart. Screen readers also use it in place of the picture. */
  readonly caption: string;
  readonly legend?: readonly Key[];
  readonly plot: (width: number) => Plot.PlotOptions;
}

export type Drawing = SVGSVGElement & Plot.Plot;

interface Props {
  /** The chart is drawn again only when this is a new object or the width changes. */
  spec: ChartSpec;
  onDraw?: (drawing: Drawing) => void;
}

function draw(spec: ChartSpec, width: number): Drawing {
  const drawing = Plot.plot({ width, ...spec.plot(width) }) as Drawing;
  // The content security policy would refuse Plot's own style element; charts.css has its rules.
  drawing.querySelector('style')?.remove();
  drawing.setAttribute('aria-hidden', 'true');
  return drawing;
}

export function Chart({ spec, onDraw }: Props): VNode {
  const figure = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry.contentRect.width)));
    observer.observe(figure.current!.querySelector('figcaption')!);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const drawing = draw(spec, width);
    canvas.current!.replaceChildren(drawing);
    onDraw?.(drawing);
  }, [spec, width]);

  const formats = (['svg', 'png'] as const).map((format) => ({
    name: `Save as ${format.toUpperCase()}`,
    choose: () => void saveChart(figure.current!, spec.title, format),
  }));
  return (
    <figure class="chart" ref={figure} aria-label={spec.title}>
      <figcaption>
        <h3>{spec.title}</h3>
        <Menu kind="icon" label={`Save chart: ${spec.title}`} items={formats}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M8 2v8M4.5 7L8 10.5L11.5 7M3 13.5h10" />
          </svg>
        </Menu>
        <p class="muted">{spec.caption}</p>
      </figcaption>
      <div class="canvas" ref={canvas} role="img" aria-label={spec.caption || spec.title} />
      {spec.legend && <Legend keys={spec.legend} />}
    </figure>
  );
}
