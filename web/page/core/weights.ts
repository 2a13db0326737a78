// The master's weights, which are not part of the first view.

import { unpacked } from "./packed";

/** Work waits for them, and most work does not need them, so it must not wait for long. */
const PATIENCE_MILLISECONDS = 8000;

let arrival: Promise<ArrayBuffer | undefined> | undefined;

/** Starts to fetch them if need be. Gives nothing if they are late, or if they cannot be had just now. */
export function weights(): Promise<ArrayBuffer | undefined> {
  arrival ??= new Promise((settle) => {
    setTimeout(() => settle(undefined), PATIENCE_MILLISECONDS);
    unpacked("master").then(
      (bytes) => {
        arrival = Promise.resolve(bytes);
        settle(bytes);
      },
      () => {
        arrival = undefined;
        settle(undefined);
      },
    );
  });
  return arrival;
}
