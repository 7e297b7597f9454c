export * from './diff.js';
export * from './mark.js';
export { type Mark, REVIEW_FOLDER } from './marks.js';
export * from './review.js';
export { isTagged, withTag } from './tag.js';
