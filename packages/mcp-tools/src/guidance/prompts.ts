import { buildAProcedure } from './skills/build-a-procedure.js';
import { coverage } from './skills/coverage.js';
import { explainAFailure } from './skills/explain-a-failure.js';
import { houseRules } from './skills/house-rules.js';
import { onboarding } from './skills/onboarding.js';
import { regression } from './skills/regression.js';
import { type Skill, skillText } from './skills.js';

/** A command that a user picks in their client: a request, and the skill that says how to meet it. */
export interface Prompt {
  name: string;
  title: string;
  description: string;
  request: string;
  skill: Skill;
}

export const PROMPTS: readonly Prompt[] = [
  {
    name: 'what_can_you_do',
    title: 'What can you do?',
    description: 'Look at the workspace and say what could be done with it.',
    request:
      'Look at this workspace with `about`, `list_test_cases`, `list_runs` and `open_requests`. Tell me briefly what it holds, then the three most useful things that you could do next. Change nothing yet.',
    skill: houseRules,
  },
  {
    name: 'explain_the_last_run',
    title: 'Explain the last run',
    description: 'Read the newest run and explain what failed and why.',
    request: 'Read the newest run and tell me what failed, the likely cause, and what to do about it. Change nothing.',
    skill: explainAFailure,
  },
  {
    name: 'build_a_procedure',
    title: 'Build a procedure',
    description: 'Go from what is to be tested to data points, steps and test cases, showing each part first.',
    request:
      'Help me build a test procedure. Ask what is to be tested. Show me the data points, then the steps, then the test cases, and write each part only once I have agreed to it.',
    skill: buildAProcedure,
  },
  {
    name: 'bring_in_my_tests',
    title: 'Bring in my tests',
    description: 'Read existing tests and write them here, each with where it came from.',
    request: 'Bring my existing tests into this workspace, and keep where each one came from. Ask me where they are.',
    skill: onboarding,
  },
  {
    name: 'show_me_coverage',
    title: 'Show me coverage',
    description: 'Work out which requirements the test cases cover.',
    request: 'Work out what my test cases cover of the requirements, and show me the gaps first.',
    skill: coverage,
  },
  {
    name: 'plan_a_regression',
    title: 'Plan a regression',
    description: 'Work out what a change affects and what has to run again.',
    request: 'Ask me what has changed, then work out which test cases have to run again or be adapted, and why.',
    skill: regression,
  },
];

export function promptText({ request, skill }: Prompt): string {
  return `${request}\n\n${skillText(skill)}`;
}

export type PromptMessages = {
  description: string;
  messages: { role: 'user'; content: { type: 'text'; text: string } }[];
};

export function promptMessages(prompt: Prompt): PromptMessages {
  return {
    description: prompt.description,
    messages: [{ role: 'user', content: { type: 'text', text: promptText(prompt) } }],
  };
}
