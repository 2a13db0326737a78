//! For page/pages/course.
