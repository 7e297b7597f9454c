import { type ReactNode, useEffect, useState } from 'react';
import { request } from '../api/client.js';
import { Failure } from './notice.js';

/** A picture or a video of the workspace. It is fetched, since a plain address could not carry the secret. */
export function Media({ path, label, video }: { path: string; label: string; video?: boolean }): ReactNode {
  const [loaded, setLoaded] = useState<{ path: string; url?: string; error?: unknown }>();
  useEffect(() => {
    const url = request(`files/${path.split('/').map(encodeURIComponent).join('/')}`).then(async (response) =>
      URL.createObjectURL(await response.blob()),
    );
    url.then(
      (ready) => setLoaded({ path, url: ready }),
      (error) => setLoaded({ path, error }),
    );
    return () => void url.then(URL.revokeObjectURL, () => {});
  }, [path]);
  if (loaded?.path !== path) return null;
  if (!loaded.url) return <Failure error={loaded.error} />;
  return video ? (
    <video className="picture" src={loaded.url} aria-label={label} controls autoPlay muted loop />
  ) : (
    <img className="picture" src={loaded.url} alt={label} />
  );
}
