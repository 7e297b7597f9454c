import { Markup } from './markup.js';

// Each outcome has a word and a sign beside its colour, so that a grey print says the same.
export const STYLE = new Markup(`
:root{--ink:#18212b;--soft:#5b6774;--rule:#dde2e8;--good:#13753c;--bad:#c0231d;--odd:#9a5800;--tone:var(--soft)}
*{box-sizing:border-box;print-color-adjust:exact;-webkit-print-color-adjust:exact}
body{margin:0 auto;padding:28px 32px;max-width:1120px;color:var(--ink);background:#fff;font:14px/1.4 system-ui,sans-serif;font-variant-numeric:tabular-nums;overflow-wrap:anywhere}
.passed{--tone:var(--good)}.failed{--tone:var(--bad)}.error,.aborted,.interrupted{--tone:var(--odd)}
.banner{margin:0 0 20px;padding:7px;background:repeating-linear-gradient(-45deg,#ffd23c 0 14px,#18212b 14px 28px)}
.banner p{margin:0;padding:9px 16px;background:#ffd23c;text-align:center}
.banner b{display:block;font-size:1.5em;letter-spacing:.06em}
header{display:flex;gap:24px;justify-content:space-between;align-items:center}
h1{margin:2px 0;font-size:1.9em;line-height:1.2}
h2{margin:28px 0 6px;font-size:1.2em;break-after:avoid}
.verdict{flex:none;padding:10px 26px;border:3px solid var(--tone);border-radius:8px;color:#fff;background:var(--tone);font-size:1.9em;font-weight:700;text-align:center;text-transform:uppercase;letter-spacing:.04em}
.verdict small{color:inherit;font-size:.42em}
.verdict.qualified{border-style:dashed;color:var(--tone);background:none}
.soft,small,dt,thead th,footer,.origin{color:var(--soft);font-weight:400}
small{display:block;font-size:.85em}
dl{display:grid;grid-template-columns:repeat(4,1fr);gap:10px 20px;margin:20px 0;padding:14px 0;border-block:1px solid var(--rule)}
dt,thead th{font-size:.85em}dd{margin:0;font-weight:600}
.note{margin:6px 0;padding:7px 12px;border-left:4px solid var(--odd);background:#fff6e5}
table{width:100%;border-collapse:collapse;table-layout:fixed}
td,th{padding:4px 8px;text-align:left;vertical-align:top}
tr{break-inside:avoid}
.step td{border-top:1px solid var(--rule)}
.case{background:#eef1f5;break-after:avoid}.case>*{padding:7px 8px;border-top:1px solid #aab4c0}
.setup td:first-child,.action td:first-child,.is-skipped{color:var(--soft)}
.is-failed{background:#fdf0ef}.is-error,.is-aborted{background:#fff6e5}
.value{font-weight:600}.wrong{color:var(--bad)}.message{white-space:pre-wrap}
.origin{font-size:.85em}.origin.assistant{color:#6b2fb3;font-weight:600}
.badge{color:var(--tone);font-size:.9em;font-weight:600;white-space:nowrap}.badge.done,.badge.skipped{font-weight:400}
.badge.passed:before{content:"✓ "}.badge.failed:before{content:"✗ "}.badge.error:before,.badge.aborted:before{content:"! "}
a{color:inherit;font-weight:600}
svg{display:block;width:100%}.gauge{max-width:150px;margin-top:2px}
.axis{stroke:#c9d0d8}.band{fill:#cfe9d8}.limit{stroke:#46525f;stroke-width:1.2}.good{fill:var(--good)}.bad{fill:var(--bad)}
circle.reading{fill:#1f5fbf}circle.set{fill:#7a8694}.line{fill:none;stroke:#1f5fbf;stroke-width:1.3}.line.set{stroke:#7a8694}
text{fill:var(--soft);font-size:11px}
.plots{display:grid;grid-template-columns:1fr 1fr;gap:14px 28px}figure{margin:0;break-inside:avoid}
summary{padding:4px 8px}code{white-space:nowrap}
footer{margin-top:28px;padding-top:10px;border-top:1px solid var(--rule);font-size:.85em;break-inside:avoid}
.watermark{display:none}
@page{margin:14mm 12mm;font:7pt system-ui,sans-serif;@bottom-right{content:counter(page) " / " counter(pages)}}
@media print{body{padding:0;font-size:7.8pt}.banner{padding:0;border:4px solid var(--ink);background:none}h2{margin-top:16px}td,th{padding:2px 6px}a{text-decoration:none}
.watermark{display:block;position:fixed;top:42%;width:100%;rotate:-30deg;color:#00000016;font-size:50pt;white-space:nowrap;font-weight:700;text-align:center}}
@media screen and (max-width:700px){body{padding:14px;font-size:12px}dl{grid-template-columns:1fr 1fr}.plots{display:block}.steps{min-width:640px}}
`);
