/** What a link can hold. A listing is given as its file's path. */
export type Shared =
  | { kind: "program" | "player"; path: string }
  | { kind: "board"; board: string }
  | { kind: "game"; board: string; record: string };

export function ShareButton({ shared }: { shared: Shared }) {
  return <button>{shared.kind}</button>;
}
