export function LearnerMenu() {
  return null;
}

export function StorageWarning() {
  return null;
}
