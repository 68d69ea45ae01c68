/** Figma's types without its globals, which would clash with Node's. */

export type * from "@figma/plugin-typings/plugin-api-standalone";
