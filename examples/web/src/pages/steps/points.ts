import { Model, type ResolvedPoint, resolverFor } from '@benchchain/chain';
import type { Point } from '@benchchain/schema';
import { useMemo } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';

/** Every data point, and the named one with its record types written out. */
export function usePoints(name: string | undefined): { points: readonly Point[]; resolved?: ResolvedPoint } {
  const points = useRead('list_data_points', ALL).data?.data_points;
  const types = useRead('list_record_types', ALL).data?.record_types;
  const resolved = useMemo(() => {
    const asFile = (listed: readonly object[] = []): string =>
      JSON.stringify(listed.map((item) => ({ ...item, file: undefined })));
    const model = Model.fromFiles({
      'types/all.yaml': asFile(types),
      'points/one.yaml': asFile(points?.filter((point) => point.name === name)),
    });
    const point = resolverFor(model).point(name ?? '');
    return 'message' in point ? undefined : point;
  }, [points, types, name]);
  return { points: points ?? [], resolved };
}
