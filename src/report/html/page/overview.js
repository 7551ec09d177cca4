// The top of the page: the job in a few figures, and the findings.

function jobTiles() {
    const {ranks} = job;
    const isParallel = ranks.length > 1;
    const top = heaviest(ranks, rank => rank.peak);
    const peaks = sum(ranks.map(rank => rank.peak));
    const allocated = sum(ranks.map(rank => rank.totals.alloc || 0));
    const mpi = sum(ranks.map(rank => Math.min(rank.totals.mpi || 0, rank.mpiSpan)));
    const hosts = new Set(ranks.map(rank => rank.host).filter(Boolean));
    const where = hosts.size > 0 && ` on ${counted(hosts.size, "host")}`;
    const end = largest(ranks.map(rank => rank.end));
    return [
        peaks > 0 && tile(job.isResident ? "Peak resident" : "Peak heap", sizeText(top.peak),
            `${isParallel ? `rank ${top.number}, ` : ""}after ${durationText(top.peakTime)}`),
        peaks > 0 && isParallel && tile("Imbalance", `${fixed(top.peak * ranks.length / peaks, 1)}×`,
            `the mean peak of ${sizeText(peaks / ranks.length)}`),
        allocated > 0 && tile("Allocated", sizeText(allocated), isParallel ? "over all ranks" : "in all"),
        mpi > 0 && tile("In MPI", shareText(mpi, sum(ranks.map(rank => rank.mpiSpan))), "of the ranks' time"),
        end > 0 ? tile("Elapsed", durationText(end), counted(ranks.length, "rank"), where) :
            tile("Ranks", countText(ranks.length), where),
    ];
}

function jobHeader() {
    const failed = job.ranks.filter(rank => rank.status !== 0);
    const flags = job.flags.length > 0 ? ["+RTS", ...job.flags, "-RTS"] : [];
    const alarm = job.incident ?
        html("button", {class: "alarm", click: () => update({}, "incident")}, job.incident.headline) :
        failed.length > 0 && html("span", {class: "alarm"},
            `Rank ${failed[0].number} ended with status ${failed[0].status}`,
            failed.length > 1 && `, and ${countText(failed.length - 1)} more failed`);
    return html("header", {},
        html("div", {},
            html("h1", {}, job.program),
            note([[...job.arguments, ...flags].join(" "), job.date].filter(Boolean).join(" · ")),
            job.partialRanks && note(`The figures of ${job.partialRanks} end at the last that was journalled.`)),
        html("div", {class: "tiles"}, ...jobTiles()),
        alarm && html("p", {}, alarm));
}

/** @type {(finding: Finding) => HTMLElement} */
function findingCard(finding) {
    const {holder, place} = finding;
    const metric = hasMetric(finding.metric) ? finding.metric : job.metrics[0].name;
    const rank = job.ranks.length > 1 ? rankNumbered(finding.rank) : null;
    const showItsStacks = () => showRank(rank, "stacks", {metric});
    return html("article", {class: "finding"},
        html("h3", {}, finding.headline),
        ...finding.details.map(detail => html("p", {}, detail)),
        quotedLine(place),
        html("p", {}, finding.cure),
        html("div", {class: "actions"},
            holder !== null && link("Why it is alive", () => showRank(null, "retainers", {holder})),
            finding.amount > 0 &&
                link(job.ranks.length > 1 ? `Stacks of rank ${finding.rank}` : "Stacks", showItsStacks),
            placeLink(place)));
}

/**
 * The first row of a metric's usual table, which is the answer where nothing looks wrong.
 * @type {(title: string, metric: Metric) => Child}
 */
function largestCard(title, metric) {
    if (!hasMetric(metric)) return null;
    const {tables, usualKey} = jobView.metrics[metric];
    const table = tables.find(({key}) => key === usualKey);
    if (!table || table.names.length === 0 || table.names[0] === "UNMEASURED") return null;
    const {sum: sums, max, rank} = table.figures;
    const amount =
        max && rank ? `up to ${amountText(metric, max[0])}, on rank ${rank[0]}` : amountText(metric, sums[0]);
    const show = () => showRank(null, "stacks", {metric, selection: `row.${metric}.${table.key}.0`});
    return html("article", {class: "finding largest"},
        note(title),
        html("h3", {}, clipped(table.names[0], 120),
            !!table.vias[0] && ` (${clipped(table.vias[0], 24)})`, `: ${amount}`),
        quotedLine(table.places[0]),
        html("div", {class: "actions"}, table.frames[0] !== null && link("Stacks", show), placeLink(table.places[0])));
}

/** @type {Section} */
const findingsSection = {
    id: "findings",
    title: "Findings",
    reads: [],
    isPresent: () => job.findings.length > 0 || !job.incident,
    draw: () => ({
        body: job.findings.length > 0 ? [html("div", {class: "findings"}, ...job.findings.map(findingCard))] : [
            note(job.allClear),
            html("div", {class: "findings"},
                job.ranks.some(rank => rank.peak > 0) ? largestCard("Most memory", job.metrics[0].name) :
                    largestCard("Most allocation", "alloc"),
                largestCard("Most time", "time"), largestCard("Most waiting in MPI", "mpi")),
        ],
    }),
};
