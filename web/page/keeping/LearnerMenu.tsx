// Who is at the computer, and taking their work in and out.

import "./keeping.css";

import { useState } from "preact/hooks";

import { files, hasUnstoredWork } from "../core/files";
import { type Learner, chooseLearner, learner, learners, setLearners } from "../core/settings";
import { say, tr } from "../core/text";
import { readLink } from "../sharing/LinkPage";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { toast } from "../ui/Toasts";
import { exportWork, readArchive } from "./archive";

const LONGEST_NAME = 24;

function shownName({ name }: Learner): string {
  return name || tr("My work", "自分のデータ");
}

function newLearner(name: string): Learner {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { id, name: [...name].slice(0, LONGEST_NAME).join("") };
}

function join(added: Learner): void {
  setLearners([...learners.value, added]);
  chooseLearner(added.id);
}

export function LearnerMenu() {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button class="quiet learner-button" onClick={() => setOpen(true)}>
        <Icon name="person" />
        <span>{shownName(learner.value)}</span>
      </button>
      {isOpen && (
        <Dialog title={tr("Who is working here?", "使っているのはだれですか?")} onClose={close}>
          <Learners />
          <Archive />
          <OpenLink onOpen={close} />
          {/* The single file has nothing beside it. */}
          {document.getElementById("core") instanceof HTMLLinkElement && (
            <a class="soft" href="THIRD-PARTY-LICENSES.txt" target="_blank">
              {tr("Licences of the parts that others wrote", "ほかの人が作った部品のライセンス")}
            </a>
          )}
        </Dialog>
      )}
    </>
  );
}

function Learners() {
  const current = learner.value;
  const rename = (name: string) =>
    setLearners(learners.value.map((it) => (it.id === current.id ? { ...it, name } : it)));
  const remove = () => {
    const name = shownName(current);
    const question = tr(
      `Delete all the programs and progress of “${name}”? This cannot be undone.`,
      `「${name}」のプログラムと記録を、全部消しますか? 元にはもどせません。`,
    );
    if (!confirm(question)) return;
    setLearners(learners.value.filter((it) => it.id !== current.id));
    // The open page may save once more as it closes, so the files go after it has.
    setTimeout(() => files.removeLearner(current.id));
  };
  const add = () => {
    const number = learners.value.length + 1;
    join(newLearner(tr(`Learner ${number}`, `${number} 人目`)));
  };
  return (
    <>
      <div class="row">
        {learners.value.map((it) => (
          <button
            key={it.id}
            aria-pressed={it.id === current.id}
            onClick={() => chooseLearner(it.id)}
          >
            {shownName(it)}
          </button>
        ))}
        <button class="quiet" onClick={add}>
          <Icon name="plus" />
          {tr("Another learner", "人を増やす")}
        </button>
      </div>
      <div class="row form-row">
        <label class="field grow">
          {tr("Name", "名前")}
          <input
            value={current.name}
            maxLength={LONGEST_NAME}
            onInput={(it) => rename(it.currentTarget.value)}
          />
        </label>
        {learners.value.length > 1 && (
          <button onClick={remove}>
            <Icon name="trash" />
            {tr("Delete", "消す")}
          </button>
        )}
      </div>
    </>
  );
}

function Archive() {
  const [problem, setProblem] = useState("");
  const importWork = async (input: HTMLInputElement) => {
    const zip = input.files?.[0];
    if (!zip) return;
    try {
      const unpacked = await readArchive(zip);
      // It comes in as a learner of its own, so that it can replace nothing.
      const added = newLearner(zip.name.replace(/^sanmoku-|\.zip$/gi, ""));
      unpacked.forEach((contents, path) => files.write(path, contents, added.id));
      join(added);
      setProblem("");
      toast(tr(`It is here as “${added.name}”.`, `「${added.name}」として読みこみました。`));
    } catch (error) {
      setProblem(error instanceof Error ? error.message : String(error));
    }
    input.value = "";
  };
  return (
    <section class="stack menu-section">
      <p class="soft">
        {tr(
          "Your work is kept in this browser only. Browsers can forget it (Safari does after a week without a visit), so save a copy now and then.",
          "作ったものは、このブラウザーの中だけに保存されます。消えてしまうこともあるので (Safari では 1 週間開かないと消えます)、ときどきファイルに書き出してください。",
        )}
      </p>
      <div class="row">
        <ExportButton />
        <label class="button file-button">
          <Icon name="upload" />
          {tr("Import a zip", "zip を読みこむ")}
          <input
            class="visually-hidden"
            type="file"
            accept=".zip"
            onChange={(it) => void importWork(it.currentTarget)}
          />
        </label>
      </div>
      {problem && (
        <p class="notice error" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}

function ExportButton() {
  return (
    <button onClick={exportWork}>
      <Icon name="download" />
      {tr("Export everything", "全部書き出す")}
    </button>
  );
}

function OpenLink({ onOpen }: { onOpen: () => void }) {
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState("");
  const open = (event: Event) => {
    event.preventDefault();
    const contents = readLink(link);
    if (contents.kind === "error") return setProblem(say(contents.error));
    location.hash = link.slice(link.indexOf("#")).trim();
    onOpen();
  };
  return (
    <form class="stack menu-section" onSubmit={open}>
      <div class="row form-row">
        <label class="field grow">
          {tr(
            "Open a link (sanmoku, IchigoJam web or OneFiveCrowd)",
            "リンクを開く (sanmoku、IchigoJam web、OneFiveCrowd)",
          )}
          <input
            value={link}
            placeholder="https://…#…"
            onInput={(it) => setLink(it.currentTarget.value)}
          />
        </label>
        <button>{tr("Open", "開く")}</button>
      </div>
      {problem && (
        <p class="notice error" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

export function StorageWarning() {
  return hasUnstoredWork.value ? (
    <div class="notice error row storage-warning" role="alert">
      <span class="grow">
        {tr(
          "This browser will not keep your work: its storage is full or turned off. Export it before you close the page.",
          "このブラウザーには保存できません。保存する場所がいっぱいか、使えない設定になっています。ページを閉じる前に書き出してください。",
        )}
      </span>
      <ExportButton />
    </div>
  ) : null;
}
