// Makes a process's model answer with the replies in REPLIES. No request leaves the process.
import { http } from 'msw';
import { setupServer } from 'msw/node';
import { streamOf, URLS } from './providers.mjs';

const replies = JSON.parse(process.env.REPLIES);
const next = ({ hangs, ...reply }) => streamOf('anthropic', { ...reply, hold: hangs && new Promise(() => {}) });
setupServer(http.post(URLS.anthropic, () => next(replies.shift()))).listen({ onUnhandledRequest: 'error' });
