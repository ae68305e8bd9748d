/** Time in the step view: a position with a fraction, which glides towards the chosen one. */
import { useEffect, useState } from 'react';
import { clamp } from '../../src/figures/geometry.ts';
import { useNavigation } from '../navigation.ts';
import { useReducedMotion } from '../ui/measure.ts';
import { moveTo, pause, STEP_MS, useTransient } from './actions.ts';

const HOLD_MS = 600;

/** The step to draw, and how far through it. It runs backwards as well, and turns round in mid-step. */
export function useClock(target: number): { position: number; t: number } {
  const isReduced = useReducedMotion();
  const glides = useNavigation((state) => state.animate) && !isReduced;
  const speed = useTransient((state) => state.speed);
  const [clock, setClock] = useState(target);
  // Only the last step of a longer way is animated, so the picture never trails behind the keys.
  const time = glides ? clamp(clock, target - 1, target + 1) : target;
  if (time !== clock) setClock(time);

  const isMoving = time !== target;
  useEffect(() => {
    if (!isMoving) return;
    let last = performance.now();
    let request = requestAnimationFrame(function tick(now) {
      const reach = (Math.max(0, now - last) * speed) / STEP_MS;
      last = now;
      setClock((old) => clamp(target, old - reach, old + reach));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [isMoving, target, speed]);

  const position = Math.max(Math.ceil(time), target > time ? target : 0);
  return { position, t: time - position + 1 };
}

export function usePlayback(position: number, last: number): void {
  const playing = useTransient((state) => state.playing);
  const speed = useTransient((state) => state.speed);
  useEffect(() => {
    if (!playing) return;
    if (position === (playing > 0 ? last : 0)) return pause();
    const advance = (): void => moveTo(() => position + playing, { animate: true });
    const timer = setTimeout(advance, (STEP_MS + HOLD_MS) / speed);
    return () => clearTimeout(timer);
  }, [playing, position, last, speed]);
}
