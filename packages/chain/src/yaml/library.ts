// This build of js-yaml parses twice as fast as its main one on Node 20, where the object spread that makes the
// parser's state gives every file's state a hidden class of its own.
export {
  COLLECTION_STYLE,
  type Document,
  dump,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  loadAll,
  type Node,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  visit,
  YAMLException,
} from 'js-yaml/browser';
