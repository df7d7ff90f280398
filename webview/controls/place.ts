const gap = 6;

/** Puts a fixed element below its anchor, or above it where there is no room, and keeps it inside the window. */
export function placeBeside(floating: HTMLElement, anchor: Element): void {
  floating.style.left = '0';
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const { width, height } = floating.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  floating.style.left = `${Math.max(gap, Math.min(left, clientWidth - width - gap))}px`;
  floating.style.top = `${bottom + gap + height > clientHeight ? Math.max(0, top - gap - height) : bottom + gap}px`;
}
