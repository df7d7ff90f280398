import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { confusionAtPoint } from '../../src/engine/metrics/curve';
import { Chart, type Drawing } from './chart';
import { curveChart, type CurveKind, type CurveSeries } from './curves';
import { svgElement } from './save';
import { colors } from './series';

interface Props extends Pick<CurveSeries, 'curve'> {
  kind: CurveKind;
  name: string;
  noSkill: number;
  point: number;
  onPick: (point: number) => void;
}

/** A curve with a point that can be dragged along it. Moving the point changes one attribute and redraws nothing. */
export function MarkedCurve({ kind, curve, name, noSkill, point, onPick }: Props): VNode {
  const [drawing, setDrawing] = useState<Drawing>();
  const spec = useMemo(
    () => curveChart(kind, [{ key: { name, color: colors.accent }, curve }], { noSkill, marked: true }),
    [kind, curve, name, noSkill],
  );
  const marker = useMemo(newMarker, []);

  const pixelsOf = useMemo(() => {
    const scales = [drawing?.scale('x'), drawing?.scale('y')];
    return (at: number) =>
      kind.position(confusionAtPoint(curve, at)).map((value, i) => Number(scales[i]?.apply(value)));
  }, [drawing, kind, curve]);

  useLayoutEffect(() => {
    const [x, y] = pixelsOf(point);
    if (!drawing || Number.isNaN(x + y)) return marker.remove();
    marker.setAttribute('transform', `translate(${x} ${y})`);
    if (marker.parentNode !== drawing) drawing.append(marker);
  }, [pixelsOf, point]);

  const drag = (event: PointerEvent) => {
    if (event.buttons !== 1 || !drawing?.contains(event.target as Node)) return;
    drawing.setPointerCapture(event.pointerId);
    const { left, top } = drawing.getBoundingClientRect();
    const distances = curve.tp.map((_, at) => {
      const [x, y] = pixelsOf(at);
      return Math.hypot(left + x - event.clientX, top + y - event.clientY);
    });
    onPick(distances.indexOf(Math.min(...distances)));
  };

  return (
    <div class="draggable" onPointerDown={drag} onPointerMove={drag}>
      <Chart spec={spec} onDraw={setDrawing} />
    </div>
  );
}

function newMarker(): SVGElement {
  return svgElement('circle', { class: 'marker', r: 6, fill: colors.rare, stroke: colors.text, 'stroke-width': 1.5 });
}
