import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import { assetPath } from './assets.js';
import type { FolderListing } from './folder-listing.js';
import type { Recent } from './user-data.js';

export interface ChooserView {
  recent: readonly Recent[];
  listing: FolderListing;
  /** The workspace that is still being served. */
  current?: Recent;
  problem?: string;
}

type Markup = ReturnType<typeof html>;

/** Each button's value is its message; a form's is its name and what was typed. */
const SCRIPT = `
  onclick = ({ target }) => target.closest('button[value]') && benchchainDesktop(target.closest('button').value);
  onsubmit = (event) => {
    event.preventDefault();
    benchchainDesktop(event.target.name + ' ' + event.target.elements.typed.value);
  };`;

function recentList(recent: readonly Recent[]): Markup {
  if (recent.length === 0) return html`<p>The workspaces that you open will be listed here.</p>`;
  const rows = recent.map(
    ({ root, name }) => html`<li>
      <button class="row" value="open ${root}"><b>${name}</b> <small>${root}</small></button>
      <button class="quiet" value="forget ${root}" aria-label="Forget ${name}">Forget</button></li>`,
  );
  return html`<ul>${rows}</ul>`;
}

function folderBrowser({ path, parent, folders, isWorkspace }: FolderListing): Markup {
  const rows = folders.map((folder) =>
    folder.isWorkspace
      ? html`<li><button class="row" value="open ${folder.path}"><b>${folder.name}</b> <small>Workspace</small></button></li>`
      : html`<li><button class="row" value="browse ${folder.path}">${folder.name}</button></li>`,
  );
  return html`
    <form name="go">
      ${parent && html`<button type="button" value="browse ${parent}">Up</button>`}
      <input name="typed" aria-label="Folder" value="${path}" spellcheck="false"><button>Go</button>
    </form>
    ${rows.length > 0 ? html`<ul>${rows}</ul>` : html`<p>It holds no folders.</p>`}
    ${
      isWorkspace
        ? html`<button class="primary" value="open ${path}">Open this workspace</button>`
        : html`<form name="create">
            <input name="typed" aria-label="Name of a new workspace" placeholder="Name of a new workspace" required>
            <button class="primary">Create it here</button></form>`
    }`;
}

/** The page as an address, so that it needs no server. */
export function chooserPage({ recent, listing, current, problem }: ChooserView): string {
  const icon = dataUrl('image/svg+xml', readFileSync(assetPath('icon.svg'), 'utf8'));
  const page = html`<!doctype html><html lang="en"><title>Open a workspace · Benchchain</title>
    <link rel="icon" href="${icon}"><style>${raw(readFileSync(assetPath('chooser.css'), 'utf8'))}</style>
    <header><img src="${icon}" alt=""><h1>Open a workspace</h1>
      ${current && html`<button value="open ${current.root}">Back to ${current.name}</button>`}</header>
    <main>${problem && html`<p role="alert">${problem}</p>`}
      <h2>Recent</h2>${recentList(recent)}<h2>On this computer</h2>${folderBrowser(listing)}</main>
    <script>${raw(SCRIPT)}</script>`;
  return dataUrl('text/html;charset=utf-8', String(page));
}

function dataUrl(type: string, text: string): string {
  return `data:${type};base64,${Buffer.from(text).toString('base64')}`;
}
