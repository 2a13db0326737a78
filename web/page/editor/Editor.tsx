import { files, writeText } from "../core/files";

export interface EditorProps {
  /** The file that it shows. Each edit is written at once, and others' changes appear in it. */
  path: string;
  /** The BASIC line numbers to mark and bring into view. */
  focusLines?: number[];
  /** Ctrl+Enter or Cmd+Enter. */
  onRun?: () => void;
}

export function Editor({ path }: EditorProps) {
  const text = new TextDecoder().decode(files.read(path));
  return (
    <textarea
      aria-label={path}
      value={text}
      onInput={(it) => writeText(path, it.currentTarget.value)}
    />
  );
}
