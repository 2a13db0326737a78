// Running one of the core's objects at sixty frames a second, for as long as it is busy.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { filesVersion } from "../../core/files";
import { language } from "../../core/settings";
import { onJobChange } from "../../core/start";

interface Animated {
  /** Lets a frame pass, and says whether it needs another. */
  advance(): boolean;
  model(language: string): string;
  free(): void;
}

const FRAME_MILLISECONDS = 1000 / 60;

/** Gives the model of `app`, and a way to change it that wakes it. It is freed at the end. */
export function useFrames(app: Animated): [string, (change: () => void) => void] {
  const [, setShown] = useState("");
  const wake = useRef(() => {});
  const isFreed = useRef(false);
  useLayoutEffect(() => {
    let [request, due] = [0, 0];
    const frame = (now: number) => {
      request = 0;
      // A fast display must not make it faster.
      if (now < due - 2) return wake.current();
      due = Math.max(due + FRAME_MILLISECONDS, now);
      if (app.advance()) wake.current();
      setShown(app.model(language.peek()));
    };
    wake.current = () => void (request ||= requestAnimationFrame(frame));
    const listening = [onJobChange(wake.current), filesVersion.subscribe(wake.current)];
    return () => {
      listening.forEach((stop) => stop());
      cancelAnimationFrame(request);
      isFreed.current = true;
      app.free();
    };
  }, [app]);
  const act = (change: () => void) => {
    // A key that is still held is let go of after its view has gone.
    if (isFreed.current) return;
    change();
    wake.current();
  };
  return [app.model(language.value), act];
}
