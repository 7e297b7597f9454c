import { groupBy, plural, quote, refuse } from '@benchchain/schema';
import { endingOf, type GivenFile, type Remarks } from '../files/file.js';
import { claimer } from '../files/roles.js';
import { oneLine, unique } from '../files/text.js';
import { HEADING_TYPE, type RequirementRole, USUAL_NAMES } from './options.js';
import { parseReqif, type SpecElement, type TreeNode } from './reqif-document.js';
import type { Requirement } from './requirement.js';

type Value = SpecElement['values'][number];

const CHAPTER = /chapter|heading/i;

/** Every SPEC-OBJECT counts, whether or not a specification lists it. */
export async function readReqif(file: GivenFile, remarks: Remarks): Promise<Requirement[]> {
  const documents = (await partsOf(file)).map(parseReqif);
  const claims = new Map<string, ReturnType<typeof lookUp>>();
  const lookUp = claimer(USUAL_NAMES);
  const claimOf: typeof lookUp = (name) => (claims.has(name) ? claims : claims.set(name, lookUp(name))).get(name);
  const objects = new Map<string, Requirement>();
  const all = documents.flatMap((document) => document.objects);
  // Polarion puts every title into ChapterName, so there it marks no heading in a type for requirements.
  const titled = all.filter(
    ({ type, values }) =>
      /requirement$/i.test(type) &&
      values.some(({ name }) => CHAPTER.test(name)) &&
      values.some(({ name }) => claimOf(name)?.role === 'text'),
  );
  const titledByChapter = new Set(titled.map(({ type }) => type));
  for (const object of all) {
    const requirement = requirementOf(object, claimOf, titledByChapter);
    const known = objects.has(object.identifier);
    if (known || !requirement.id)
      remarks.skipped.push({
        line: object.line,
        reason: known ? `The object ${quote(object.identifier)} is listed twice.` : 'The object has no identifier.',
      });
    else objects.set(object.identifier, requirement);
  }
  const ordered = new Set<Requirement>();
  for (const { element, tree } of documents.flatMap(({ specifications }) => specifications)) {
    const prefix = element.values.find(({ name }) => name === 'ReqIF.Prefix')?.text ?? '';
    const walk = (nodes: readonly TreeNode[], section: string | undefined): void => {
      for (const node of nodes) {
        const requirement = objects.get(node.object);
        if (!requirement)
          remarks.warnings.push(`A specification lists ${quote(node.object)}, which is not in the file.`);
        else if (!ordered.has(requirement)) {
          // DOORS shows the module's prefix before an object's number, and exports the two apart.
          ordered.add(
            Object.assign(requirement, {
              section,
              id: /^\d+$/.test(requirement.id) ? prefix + requirement.id : requirement.id,
            }),
          );
        }
        walk(node.children, requirement?.heading ? (requirement.title ?? requirement.text) : section);
      }
    };
    walk(tree, element.longName);
  }
  for (const [id, sharing] of groupBy(objects, ([, requirement]) => requirement.id)) {
    if (sharing.length === 1) continue;
    remarks.warnings.push(`${sharing.length} objects have the id ${quote(id)}, so they go by their ReqIF identifiers.`);
    for (const [identifier, requirement] of sharing) requirement.id = identifier;
  }
  const relations = documents.reduce((total, document) => total + document.relations, 0);
  if (relations > 0)
    remarks.warnings.push(
      `${plural(relations, 'link')} between objects ${relations === 1 ? 'is' : 'are'} not imported.`,
    );
  return unique([...ordered, ...objects.values()]);
}

async function partsOf(file: GivenFile): Promise<GivenFile[]> {
  if (!['reqifz', 'zip'].includes(endingOf(file.name))) return [file];
  const parts = await (await import('../files/zip.js')).unzip(file, /\.reqif$/i);
  if (parts.length === 0) refuse('invalid', `${quote(file.name)} holds no .reqif file.`, 'Export it again.');
  return parts;
}

function requirementOf(
  object: SpecElement,
  claimOf: ReturnType<typeof claimer<RequirementRole>>,
  titledByChapter: ReadonlySet<string>,
): Requirement {
  const left = new Set(object.values);
  const rankOf = ({ name }: Value): number => claimOf(name)?.rank ?? 0;
  const best = (role: RequirementRole): Value | undefined =>
    object.values.filter(({ name }) => claimOf(name)?.role === role).sort((a, b) => rankOf(a) - rankOf(b))[0];
  const take = (value: Value | undefined): string | undefined => (value && left.delete(value) ? value.text : undefined);
  const id = oneLine(take(best('id')) ?? object.identifier);
  const named = best('title');
  const title = take(named) ?? object.longName;
  const text =
    take(best('text') ?? object.values.find(({ name, worded }) => worded && /te?xt$/i.test(name))) ??
    object.description;
  const typed = [object.type, best('type')?.text ?? ''].some((type) => HEADING_TYPE.test(type));
  const chapter = !text && CHAPTER.test(named?.name ?? '') && !titledByChapter.has(object.type);
  return {
    id,
    title: title === undefined || title === text ? undefined : oneLine(title),
    text,
    heading: typed || chapter || undefined,
    section: undefined,
    attributes: left.size > 0 ? Object.fromEntries(Array.from(left, (value) => [value.name, value.text])) : undefined,
    line: object.line,
  };
}
