import { useLayoutEffect, useReducer } from 'preact/hooks';
import { editor } from './host';

// VS Code discards a hidden page, so whatever the reader chose is kept with the editor.
const saved = new Map(editor?.getState());

function save(key: string, value: unknown): void {
  saved.set(key, value);
  editor?.setState([...saved]);
}

/** `useState` that outlives the page. The value must be plain JSON. */
export function useSaved<T>(key: string, initial: T): [T, (value: T) => void] {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const set = (value: T) => {
    save(key, value);
    redraw(undefined);
  };
  return [(saved.get(key) as T | undefined) ?? initial, set];
}

/** Returns to where the reader was, once there is something to scroll through. */
export function useSavedScroll(drawn: boolean): void {
  useLayoutEffect(() => {
    if (!drawn) return undefined;
    const top = saved.get('scroll') as number | undefined;
    // The toolkit lays out its tabs a frame after they are attached.
    if (top) requestAnimationFrame(() => requestAnimationFrame(() => window.scrollTo({ top })));
    const remember = () => save('scroll', window.scrollY);
    document.addEventListener('scrollend', remember);
    return () => document.removeEventListener('scrollend', remember);
  }, [drawn]);
}
