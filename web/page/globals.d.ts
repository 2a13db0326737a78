// What scripts/build.ts defines.
declare const WORKER_SOURCE: string;
declare const FILES: string[];
declare const ON_DEMAND: string;
declare const VERSION: string;

declare module "*.css";
