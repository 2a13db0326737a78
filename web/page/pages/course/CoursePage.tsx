import "./course.css";
import "./lesson.css";
import "./prose.css";

import { course_overview } from "../../../generated/core";
import { filesVersion } from "../../core/files";
import { route } from "../../shell/route";
import { CoursePath } from "./CoursePath";
import { LessonPage } from "./LessonPage";
import { type Overview, ask } from "./lessons";
import { DamagedProgress } from "./Questions";

export function CoursePage() {
  void filesVersion.value;
  const { value: overview, error } = ask<Overview>(course_overview);
  const number = route.value.path[1];
  return (
    <div class="course">
      {!overview ? (
        <DamagedProgress error={error} />
      ) : number ? (
        <LessonPage key={number} number={number} overview={overview} />
      ) : (
        <CoursePath overview={overview} />
      )}
    </div>
  );
}
