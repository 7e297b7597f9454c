import { messageOf } from '@benchchain/schema';
import { Bug } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/button.js';
import { Empty } from '../ui/notice.js';

/** A fault in one page leaves the rest, and with it the way to cancel a run, standing. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Empty
        icon={Bug}
        title="This page could not be shown"
        actions={<Button onClick={() => this.setState({ error: undefined })}>Try again</Button>}
      >
        {messageOf(this.state.error)}
      </Empty>
    );
  }
}
