import { useRef } from 'react';

/** Where the sides stand one below the other: jumps to the other side, at the place where its reader left it. */
export function useSideSwitch() {
  const sides = useRef<HTMLDivElement>(null);
  const places = useRef([0, 0]);
  function switchFrom(side: number) {
    const [from, to] = [sides.current!.children[side]!, sides.current!.children[1 - side]!];
    places.current[side] = -from.getBoundingClientRect().top;
    scrollBy({ top: to.getBoundingClientRect().top + places.current[1 - side]!, behavior: 'instant' });
    to.querySelector<HTMLElement>('.side-switch')!.focus({ preventScroll: true });
  }
  return { sides, switchFrom };
}
