import { defineOperation } from '@benchchain/operations';
import { didYouMean, listed, quote, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { PROMPTS, promptText } from './prompts.js';
import { SKILLS, skillText } from './skills.js';

/** Skill folders carry it, so that they do not collide with a user's own. */
export const SKILL_PREFIX = 'benchchain-';

/** Some clients offer no prompts, so each is also served here, under its own name. */
const GUIDES = [
  ...SKILLS.map((skill) => ({ ...skill, text: () => skillText(skill) })),
  ...PROMPTS.map((prompt) => ({ ...prompt, text: () => promptText(prompt) })),
];

const plain = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(SKILL_PREFIX, '');

export interface SkillAnswer {
  name?: string;
  text?: string;
  skills?: { name: string; description: string }[];
}

export const skill = defineOperation({
  name: 'skill',
  toolset: 'orientation',
  description: `How to do a job here. Read the one that fits before you start: ${listed(SKILLS.map(({ name }) => name))}. Without a name, lists them.`,
  effect: 'read',
  input: z.strictObject({ name: z.string().optional() }),
  async run({ name }): Promise<SkillAnswer> {
    if (!name) return { skills: GUIDES.map(({ name, description }) => ({ name, description })) };
    const names = GUIDES.map((guide) => guide.name);
    const guide =
      GUIDES.find((candidate) => candidate.name === name) ??
      GUIDES.find((candidate) => plain(candidate.name) === plain(name)) ??
      refuse(
        'not-found',
        `There is no skill ${quote(name)}.`,
        didYouMean(name, names, `There are ${listed(names, 20)}.`),
      );
    return { name: guide.name, text: guide.text() };
  },
  text: ({ text, skills = [] }) => text ?? skills.map(({ name, description }) => `${name}: ${description}`).join('\n'),
});
