import { editor, request } from '../host';

const padding = 16;
const pngScale = 2;
const paints = ['fill', 'stroke', 'color', 'font-family', 'font-size'];

export function svgElement(tag: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** A copy that looks the same outside the page: theme variables become plain colours. */
function resolvedCopy(source: Element, x: number, y: number): Element {
  const copy = source.cloneNode(true) as Element;
  const copies = [copy, ...copy.querySelectorAll('*')];
  [source, ...source.querySelectorAll('*')].forEach((original, i) => {
    const style = getComputedStyle(original);
    for (const name of paints) {
      if (i === 0 || original.hasAttribute(name)) copies[i].setAttribute(name, style.getPropertyValue(name));
    }
  });
  copy.setAttribute('x', String(x));
  copy.setAttribute('y', String(y));
  copy.setAttribute('overflow', 'visible');
  return copy;
}

function textCopy(source: Element, x: number, y: number): Element {
  const { color, fontFamily, fontSize, fontWeight } = getComputedStyle(source);
  const font = { 'font-family': fontFamily, 'font-size': fontSize, 'font-weight': fontWeight };
  return svgElement('text', { x, y, dy: '1.05em', fill: color, ...font }, source.textContent);
}

/** The chart with its title and legend, laid out as on the page but without the caption. */
function standalone(figure: HTMLElement): { markup: string; width: number; height: number } {
  const origin = figure.querySelector('.canvas')!.getBoundingClientRect();
  const top = padding + 24;
  const width = Math.ceil(origin.width) + 2 * padding;
  const height = Math.ceil(figure.lastElementChild!.getBoundingClientRect().bottom - origin.top) + top + padding;
  const svg = svgElement('svg', { width, height, viewBox: `0 0 ${width} ${height}` });
  svg.append(
    svgElement('rect', { width, height, fill: getComputedStyle(document.body).backgroundColor }),
    textCopy(figure.querySelector('h3')!, padding, padding),
  );
  for (const part of figure.querySelectorAll('.canvas > svg, .legend svg, .legend span')) {
    const box = part.getBoundingClientRect();
    const copy = part instanceof SVGElement ? resolvedCopy : textCopy;
    svg.append(copy(part, box.left - origin.left + padding, box.top - origin.top + top));
  }
  return { markup: new XMLSerializer().serializeToString(svg), width, height };
}

function svgAddress(markup: string): string {
  const bytes = Array.from(new TextEncoder().encode(markup), (byte) => String.fromCharCode(byte));
  return `data:image/svg+xml;base64,${btoa(bytes.join(''))}`;
}

async function pngAddress(svg: string, width: number, height: number): Promise<string> {
  const image = Object.assign(new Image(), { src: svg });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: width * pngScale,
    height: height * pngScale,
  });
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png');
}

/** Saves through the editor's dialog, or as a download from an exported page. */
export async function saveChart(figure: HTMLElement, title: string, format: 'svg' | 'png'): Promise<void> {
  const { markup, width, height } = standalone(figure);
  const address = format === 'svg' ? svgAddress(markup) : await pngAddress(svgAddress(markup), width, height);
  const fileName = `${title.toLowerCase().replace(/[^a-z0-9]+/g, '-')}.${format}`;
  if (editor) request('saveChart', { fileName, base64: address.slice(address.indexOf(',') + 1) });
  else Object.assign(document.createElement('a'), { href: address, download: fileName }).click();
}
