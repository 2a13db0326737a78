import { signal } from "@preact/signals";

const shown = signal<string[]>([]);

/** Shows `text` at the foot of the page for as long as a child needs to read it. */
export function toast(text: string): void {
  const others = () => shown.peek().filter((it) => it !== text);
  shown.value = [...others().slice(-2), text];
  setTimeout(() => (shown.value = others()), 3000 + 90 * text.length);
}

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {shown.value.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
