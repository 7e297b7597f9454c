import type { TableOptions } from '../files/table.js';

export const REQUIREMENT_ROLES = ['id', 'title', 'text', 'section', 'type', 'ignore'] as const;
export type RequirementRole = (typeof REQUIREMENT_ROLES)[number];

export interface RequirementTableOptions extends TableOptions {
  columns?: Record<string, RequirementRole>;
}

/** Names of columns and of ReqIF attributes, as DOORS, Polarion, Jama, Jira and people write them, surest first. */
export const USUAL_NAMES: Partial<Record<RequirementRole, string>> = {
  id: 'requirement id, req id, IE PUID, puid, uid, object identifier, ReqIF.ForeignID, id, issue key, key, identifier, item id, work item id, requirement no, requirement number, requirement #, req no, req #, kennung ? absolute number, issue id, ref, reference, tag, no, nr, number, #',
  title:
    'ReqIF.Name, ReqIF.ChapterName, title, requirement title, requirement name, object heading, name, summary, titel ? object short text, heading',
  text: 'ReqIF.Text, object text, primary text, requirement text, requirement description, requirement statement, statement, text, requirement, description, ReqIF.Description, anforderung, beschreibung ? content, contents, specification, details',
  section: 'section, chapter ? module, document, category',
  type: 'object type, IE object type, artifact type, item type, work item type, issue type, type',
};

export const HEADING_TYPE = /^(heading|header|headline|chapter|section|folder)$/i;

/** The words by which a text demands something. */
export const DEMANDS = /\b(shall|must)\b/i;
