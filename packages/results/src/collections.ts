export function distinct<T>(items: readonly T[], keyOf: (item: T) => string | null): string[] {
  return [...new Set(items.flatMap((item) => keyOf(item) ?? []))];
}
