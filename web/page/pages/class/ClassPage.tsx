import "./class.css";

import { route } from "../../shell/route";
import { Entries } from "./Entries";
import { Results, Standings } from "./Results";
import { tournament } from "./state";

export function ClassPage() {
  const [part, current] = [route.value.path[1], tournament.value];
  return (
    <div class="class-page">
      {current && part === "results" ? (
        <Results tournament={current} />
      ) : current && part === "standings" ? (
        <Standings tournament={current} />
      ) : (
        <Entries />
      )}
    </div>
  );
}
