import "./shell.css";

import type { ComponentType } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";

import { language, learner, setLanguage } from "../core/settings";
import { messageOf, say, tr } from "../core/text";
import { LearnerMenu, StorageWarning } from "../keeping/LearnerMenu";
import { ClassPage } from "../pages/class/ClassPage";
import { CoursePage } from "../pages/course/CoursePage";
import { MachinePage } from "../pages/machine/MachinePage";
import { TablePage } from "../pages/table/TablePage";
import { WorkshopPage } from "../pages/workshop/WorkshopPage";
import { LinkPage } from "../sharing/LinkPage";
import { Icon, type IconName } from "../ui/Icon";
import { Toasts } from "../ui/Toasts";
import { href, route } from "./route";

interface Tab {
  path: string;
  icon: IconName;
  title: () => string;
  page: ComponentType;
}

const TABS: Tab[] = [
  { path: "machine", icon: "machine", title: () => tr("Machine", "マシン"), page: MachinePage },
  { path: "course", icon: "book", title: () => tr("Course", "レッスン"), page: CoursePage },
  { path: "workshop", icon: "flask", title: () => tr("Workshop", "実験室"), page: WorkshopPage },
  { path: "table", icon: "discs", title: () => tr("Play", "対戦"), page: TablePage },
  { path: "class", icon: "trophy", title: () => tr("Class", "クラス大会"), page: ClassPage },
];

export function App() {
  const first = route.value.path[0] ?? "machine";
  const tab = TABS.find((it) => it.path === first);
  const title = tab ? `${tab.title()} · sanmoku` : "sanmoku";
  useEffect(() => {
    document.documentElement.lang = language.value;
    document.title = title;
  }, [title, language.value]);
  const other = language.value === "ja" ? "en" : "ja";
  return (
    <>
      <header class="top">
        <a class="brand" href={href(["machine"])}>
          <Icon name="logo" />
          sanmoku
        </a>
        <nav aria-label={tr("Pages", "ページ")}>
          {TABS.map((it) => (
            <a key={it.path} href={href([it.path])} aria-current={it === tab ? "page" : undefined}>
              <Icon name={it.icon} />
              {it.title()}
            </a>
          ))}
        </nav>
        <LearnerMenu />
        <button class="quiet" lang={other} onClick={() => setLanguage(other)}>
          {other === "ja" ? "日本語" : "English"}
        </button>
      </header>
      <StorageWarning />
      {/* Any other address is a link that somebody shared. Another learner starts each page afresh. */}
      <Page key={`${learner.value.id}/${first}`} page={tab?.page ?? LinkPage} />
      <Toasts />
    </>
  );
}

/** A page that fails says so, and leaves the others working. */
function Page({ page: Content }: { page: ComponentType }) {
  const [error] = useErrorBoundary() as [unknown, unknown];
  return (
    <main>
      {error ? (
        <p class="notice error" role="alert">
          {say(messageOf(error))}
        </p>
      ) : (
        <Content />
      )}
    </main>
  );
}
