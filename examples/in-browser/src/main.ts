import { messageOf } from '@benchchain/schema';
import { rehearse } from './rehearse.js';

const form = document.querySelector('form') as HTMLFormElement;
const status = document.querySelector('pre') as HTMLPreElement;

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  status.textContent = '';
  const typed = new FormData(form);
  status.textContent = await rehearse(String(typed.get('sentence')), String(typed.get('reading'))).catch(messageOf);
});
