import type { JSX } from 'preact';

export interface Screen {
  id: string;
  title: string;
  /** `path` is what follows `#/<id>/` in the address. */
  View: (props: { path: string[] }) => JSX.Element;
  css?: string;
}
