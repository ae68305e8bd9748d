import { Component, type ReactNode } from 'react';

interface Props {
  /** When this changes, as on Back, the children get another try. */
  shows: unknown;
  children: ReactNode;
}

interface State {
  shows: unknown;
  error?: string;
}

/** Says so if a view cannot be drawn, where React would leave a blank page. */
export class FaultBoundary extends Component<Props, State> {
  override state: State = { shows: this.props.shows };

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { error: String(error) };
  }

  static getDerivedStateFromProps({ shows }: Props, state: State): State | null {
    return shows === state.shows ? null : { shows, error: undefined };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    return (
      <main className="notice" role="alert">
        <h1>This view could not be shown</h1>
        <p>
          Reload the page, or go back. If it happens again, the fault is in Roundscope, and the link in the
          address bar shows it.
        </p>
        <p className="quiet">{this.state.error}</p>
      </main>
    );
  }
}
