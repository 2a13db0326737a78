// The address after `#`, which is what Back and Forward move through.

import { signal } from "@preact/signals";

export interface Route {
  /** The parts of `#/course/3`. */
  path: string[];
  query: URLSearchParams;
}

function current(): Route {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  const decoded = (part: string) => {
    try {
      return decodeURIComponent(part);
    } catch {
      return part;
    }
  };
  return { path: path.split("/").filter(Boolean).map(decoded), query: new URLSearchParams(query) };
}

export const route = signal(current());

addEventListener("hashchange", () => (route.value = current()));

export function href(path: string[], query: Record<string, string> = {}): string {
  const search = new URLSearchParams(query).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && "?"}${search}`;
}

export function go(path: string[], query: Record<string, string> = {}): void {
  location.hash = href(path, query);
}

/** Like `go`, but Back will not return to the present address. */
export function redirect(path: string[], query: Record<string, string> = {}): void {
  location.replace(href(path, query));
}
