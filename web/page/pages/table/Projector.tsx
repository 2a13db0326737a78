import { useEffect, useState } from "preact/hooks";

import { tr } from "../../core/text";
import { go } from "../../shell/route";
import { Icon } from "../../ui/Icon";

/** The buttons of a screen that hides the page's own header: full screen, and the way back. */
export function ProjectorButtons({ home }: { home: string[] }) {
  const [isFull, setFull] = useState(document.fullscreenElement !== null);
  useEffect(() => {
    const update = () => setFull(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", update);
    return () => document.removeEventListener("fullscreenchange", update);
  }, []);
  const toggle = () =>
    (isFull ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(() =>
      setFull(false),
    );
  return (
    <>
      {document.fullscreenEnabled && (
        <button aria-pressed={isFull} onClick={() => void toggle()}>
          <Icon name="fullscreen" />
          {tr("Full screen", "全画面")}
        </button>
      )}
      <button
        onClick={() => {
          if (isFull) void toggle();
          go(home);
        }}
      >
        <Icon name="close" />
        {tr("Close", "閉じる")}
      </button>
    </>
  );
}
