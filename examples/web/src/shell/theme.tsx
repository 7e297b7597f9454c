import { Moon, Sun, SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/button.js';
import { remembered, useSignal } from '../ui/signal.js';

const THEMES = {
  system: { icon: SunMoon, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;

const theme = remembered<keyof typeof THEMES>('theme', 'system');

function applyTheme(): void {
  document.documentElement.dataset.theme = theme.get();
}

theme.subscribe(applyTheme);
applyTheme();

export function ThemeButton(): ReactNode {
  const current = useSignal(theme);
  const { icon, next } = THEMES[current];
  return <IconButton icon={icon} label={`Theme: ${current}. Change to ${next}`} onClick={() => theme.set(next)} />;
}
