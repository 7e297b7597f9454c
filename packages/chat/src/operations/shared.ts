import * as z from 'zod';
import type { ChatConfig } from '../config.js';

/** Gives the model to use, or refuses with how to configure one. */
export type ConfigSource = () => ChatConfig;

/** Any person may talk; whether they may edit depends on the conversation's mode. */
export const forPeople = { toolset: 'chat', only: ['person'], role: 'viewer' } as const;

export const idKey = { id: z.string() };
