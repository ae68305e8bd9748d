/** The lessons in lessons/, in the order of a course. Their names go into links, so they never change. */
export const LESSON_NAMES = [
  'diffusion',
  'xoodoo',
  'subterranean',
  'saturnin',
  'orthros',
  'modes',
  'avalanche',
  'debugging',
  'difference-table',
  'design',
  'saber',
] as const;
