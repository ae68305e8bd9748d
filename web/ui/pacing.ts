/** Hooks that let costly parts of the page lag behind a rapid series of changes. */
import { useEffect, useRef, useState } from 'react';

/** Whether the value has stayed the same for a while, or is still the first. */
export function useIsSettled(value: unknown, milliseconds: number): boolean {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled === value;
}

/** The value, from the next task on, but changing at most once in so many milliseconds. */
export function useThrottled<Value extends object>(value: Value, milliseconds: number): Value {
  const [shown, show] = useState(value);
  const shownAt = useRef(-Infinity);
  useEffect(() => {
    if (value === shown) return;
    const catchUp = (): void => {
      shownAt.current = performance.now();
      show(value);
    };
    const timer = setTimeout(catchUp, Math.max(0, shownAt.current + milliseconds - performance.now()));
    return () => clearTimeout(timer);
  }, [value, shown, milliseconds]);
  return shown;
}
