export * from './diff.js';
export * from './mark.js';
export { type Mark, REVIEW_FOLDER } from './marks.js';
export * from './review.js';
export { isTagged, keepingTag, withTag } from './tag.js';
