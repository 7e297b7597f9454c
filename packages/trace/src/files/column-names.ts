/** What tools record about an item, as opposed to what it demands. */
export const BOOKKEEPING =
  /^(reqifforeign|req|requirement|test|case|workflow|review|approval|automation|last)?(status|priority|severity|created|modified|updated|changed|author|owner|assign|reporter|reviewe|approve|estimate|comment|remark|verdict|tested)|^(state|date|version|rev|revision|notes?|results?|passfail|reading|operator|tester|signature|symbol|object(number|level)|outlinenumber)$|((?<!up)date|status)$/;

/** What a filled-in table of tests records about one run. In a requirement, such a name may well be a demand. */
const RECORDED = /^(test)?(actual|measured|meas(ure|urement)?value)|^value$|^(soft|hard)bin$/;

export function isRecordKeeping(name: string): boolean {
  return [BOOKKEEPING, RECORDED].some((names) => names.test(columnKey(name)));
}

/** Equal for the spellings of one column name: "Test Step", "TestStep" and "test_step". */
export function columnKey(name: string): string {
  const bare = /^custom field \((.*)\)$/i.exec(name)?.[1] ?? name;
  return bare
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}#]/gu, '');
}
