// The failure report as the job printed it, with links on its ranks and frames.

const ranksPattern = /\b(ranks? )(\d+(?:[-,]\d+)*)/;

/** @type {(list: string) => number[]} */
const ranksInList = list => list.split(",").flatMap(range => {
    const ends = range.split("-").map(Number);
    return job.ranks.map(rank => rank.number).filter(number => ends[0] <= number && number <= largest(ends));
});

/** The ranks that failed or, in a hang, those that the report names first as its cause. */
function blamedRanks() {
    const {incident} = job;
    const named = incident && ranksPattern.exec(incident.causeOfHang);
    if (incident && named) return {numbers: new Set(ranksInList(named[2])), meaning: incident.causeOfHang};
    const numbers = incident ? incident.failed : job.ranks.filter(rank => rank.status !== 0).map(rank => rank.number);
    return {numbers: new Set(numbers), meaning: "failed"};
}

/** @type {(rank: Rank | null) => Metric} */
const metricOfIncident = rank => job.incident && job.incident.causeOfHang && hasMetric("mpi") &&
    (!rank || rank.totals.mpi > 0) ? "mpi" : state.metric;

/**
 * A range leads to its first rank.
 * @type {(text: string) => Child[]}
 */
const withRankLinks = text => text.split(ranksPattern).flatMap((piece, index) => index % 3 !== 2 ? [piece] :
    piece.split(/(,)/).map(range => {
        const rank = rankNumbered(parseInt(range, 10));
        return rank ? link(range, () => showRank(rank, "stacks", {metric: metricOfIncident(rank)})) : range;
    }));

/**
 * To its line; or else to its stacks, in the first metric that has any.
 * @type {(text: string, call: Call) => Child}
 */
function callLink(text, {name, place}) {
    if (place && hasSource(place)) return link(text, () => update({place}, "source"));
    if (!jobView.frames.some(frame => frame.name === name)) return text;
    return link(text, () => {
        /** @type {(metric: Metric) => boolean} */
        const hasCall = metric => jobView.metrics[metric].inherited.sum.some(
            (amount, stack) => amount > 0 && topFrame(jobView, stack).name === name);
        const metric = [metricOfIncident(null), ...job.metrics.map(each => each.name)].find(hasCall) || state.metric;
        showRank(null, "stacks", {metric, selection: `call.${name}`});
    });
}

/** @type {(incident: Incident) => HTMLElement} */
function linkedReport(incident) {
    const calls = new Map(Object.entries(incident.calls));
    const report = html("pre");
    for (const line of incident.text.replace(/\n$/, "").split("\n")) {
        const [, indent, text, repeats = ""] = /^( *)([^]*?)( {2}\[\d[^\]]*\])?$/.exec(line) || [];
        const call = calls.get(text);
        report.append(html("div", {}, indent, ...(call ? [callLink(text, call)] : withRankLinks(text)), repeats, "\n"));
    }
    return report;
}

/** @type {Section} */
const incidentSection = {
    id: "incident",
    title: "Incident",
    reads: [],
    isPresent: () => job.incident !== null,
    draw() {
        const incident = /** @type {Incident} */ (job.incident);
        const quotes = incident.marks.filter(({place}) => hasSource(place)).slice(0, 3).map(({place, text}) =>
            html("article", {class: "finding"},
                html("h3", {}, ...withRankLinks(text)),
                quotedLine(place), html("div", {class: "actions"}, placeLink(place))));
        return {body: [quotes.length > 0 && html("div", {class: "findings"}, ...quotes), linkedReport(incident)]};
    },
};
