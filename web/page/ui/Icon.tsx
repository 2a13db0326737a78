// Line icons on a grid of 24. Each stands beside words or in a labelled button, so none is read out.

const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  machine: "M3 4h18v12H3zM8 20h8M12 16v4M7 8l2 2-2 2M12 12h3",
  book: "M12 6C10 4.5 6 4 3 5v13c3-1 7-.5 9 1 2-1.5 6-2 9-1V5c-3-1-7-.5-9 1v13",
  flask: "M9 3h6M10 3v6l-5.5 10a1.3 1.3 0 0 0 1 2h13a1.3 1.3 0 0 0 1-2L14 9V3M7 15h10",
  discs: `${ring(7, 7, 3.5)}${ring(17, 17, 3.5)}${ring(17, 7, 3.5)}${ring(7, 17, 3.5)}${ring(17, 7, 1.2)}${ring(7, 17, 1.2)}`,
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3c0 3 1.5 5 4.5 5M17 6h4c0 3-1.5 5-4.5 5M12 14v6M8 20h8",
  person: `${ring(12, 8, 4)}M4 21c0-8 16-8 16 0`,
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  stop: "M6 6h12v12H6z",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  undo: "M8 5L3 10l5 5M3 10h12a5 5 0 0 1 0 10h-4",
  redo: "M16 5l5 5-5 5M21 10H9a5 5 0 0 0 0 10h4",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  search: `${ring(10, 10, 6.5)}M15 15l6 6`,
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: `${ring(6, 12, 2.5)}${ring(18, 5, 2.5)}${ring(18, 19, 2.5)}M8.3 10.7l7.4-4.4M8.3 13.3l7.4 4.4`,
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  upload: "M12 15V3M7 8l5-5 5 5M4 20h16",
  folder: "M3 5h6l2 3h10v11H3z",
  keyboard: "M2 6h20v12H2zM6 10h.1M10 10h.1M14 10h.1M18 10h.1M7 14h10",
  sound: "M4 9h4l5-4v14l-5-4H4zM17 8c2 2 2 6 0 8",
  mute: "M4 9h4l5-4v14l-5-4H4zM17 9l5 6M22 9l-5 6",
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  swap: "M4 8h16l-4-4M20 16H4l4 4",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  star: "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4L12 17.4l-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
  chip: "M6 6h12v12H6zM9 2v4M15 2v4M9 18v4M15 18v4M2 9h4M2 15h4M18 9h4M18 15h4",
  warning: "M12 3l10 17H2zM12 10v4M12 17h.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName | "logo" }) {
  return name === "logo" ? (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="5" fill="#17785c" />
      <path d={ring(18, 6, 2.6) + ring(6, 18, 2.6)} fill="#12201b" />
      <path d={ring(6, 6, 2.6) + ring(12, 12, 2.6) + ring(18, 18, 2.6)} fill="#fff" />
    </svg>
  ) : (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        stroke-width="2"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
