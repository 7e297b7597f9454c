import type { Operation } from '@benchchain/operations';
import { configFromEnv } from '../config.js';
import { acceptChatProtocol, decideChatEdit, revertChatEdit } from './decide.js';
import { chatStatus, listChats, readChat } from './read.js';
import type { ConfigSource } from './shared.js';
import { cancelChat, sendChat, startChat } from './talk.js';

/** Every operation of this package. All are for people only. */
export function chatOperations(config: ConfigSource = () => configFromEnv(process.env)): Operation[] {
  const needingModel = [chatStatus, startChat, sendChat, acceptChatProtocol, decideChatEdit];
  return [...needingModel.map((make): Operation => make(config)), listChats, readChat, cancelChat, revertChatEdit];
}
