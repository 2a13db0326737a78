import "./panel.css";

/** `PanelData::from(&grid)` in src/grid.rs. */
export interface PanelData {
  columns: number;
  rows: { text: string; columns: number; ink: string; paper: string }[][];
}

interface Props {
  panel: PanelData;
  label: string;
  /** Called with the cell that was clicked. */
  onPick?: (column: number, row: number) => void;
}

/** The core's rows of character cells, such as the inspector, as text that fits its parent's width. */
export function Panel({ panel, label, onPick }: Props) {
  const pick = (event: MouseEvent, row: number) => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    onPick?.(Math.floor(((event.clientX - left) / width) * panel.columns), row);
  };
  return (
    <div class="cell-panel" role="group" aria-label={label} style={{ "--columns": panel.columns }}>
      {panel.rows.map((runs, row) => (
        <div key={row} onClick={onPick && ((event) => pick(event, row))}>
          {runs.map(({ text, columns, ink, paper }, index) => (
            <span key={index} style={{ width: `${columns}ch`, color: ink, background: paper }}>
              {text}
            </span>
          ))}
        </div>
      ))}
    </div>
  );
}
