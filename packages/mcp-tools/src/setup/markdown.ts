import { refuse } from '@benchchain/schema';
import { SKILL_PREFIX } from '../guidance/skill-tool.js';
import { houseRules } from '../guidance/skills/house-rules.js';
import { SKILLS, type Skill, skillText } from '../guidance/skills.js';

const BEGIN = '<!-- benchchain:begin (kept current by Benchchain; write your own text outside these marks) -->';
const END = '<!-- benchchain:end -->';

export const AGENTS_TEXT = `${skillText({ ...houseRules, title: 'Working in this Benchchain workspace' })}

## Skills

Before one of these jobs, read its skill: call \`skill\` with the name.

${SKILLS.filter((skill) => skill !== houseRules)
  .map(({ name, description }) => `- ${name}: ${description}`)
  .join('\n')}`;

/** Claude Code reads CLAUDE.md, and takes in a file that is named after an @. */
export const CLAUDE_TEXT = 'The rules for assistants in this workspace are in @AGENTS.md';

export function hasOurPart(text: string): boolean {
  return text.includes(BEGIN);
}

/** Renews our part of a file, or adds it. The user's own text stays. */
export function withOurPart(text: string, part: string): string {
  const marked = `${BEGIN}\n\n${part}\n\n${END}`;
  const [start, end] = [text.indexOf(BEGIN), text.indexOf(END, text.indexOf(BEGIN))];
  if (start < 0) return `${text.trim() && `${text.replace(/\n*$/, '\n\n')}`}${marked}\n`;
  if (end < 0) refuse('invalid', `the mark ${END} is missing, so it is not clear where your own text starts`);
  return text.slice(0, start) + marked + text.slice(end + END.length);
}

export function withSkill(text: string, skill: Skill): string {
  const head = `---\nname: ${SKILL_PREFIX}${skill.name}\ndescription: ${JSON.stringify(skill.description)}\n---\n`;
  return withOurPart(head + text.replace(/^---\n.*?\n---\n/s, ''), skillText(skill));
}
