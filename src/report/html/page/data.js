// The profile, as the C++ files of the folder above write it. Sizes are bytes and times are nanoseconds.

/**
 * @typedef {string} Metric The name of one of `Job.metrics`.
 * @typedef {{name: Metric, title: string, unit: string, isPeak: boolean}} MetricDescription
 * @typedef {{file: string, line: number, lastLine: number}} Place
 *
 * @typedef {object} Rank
 * @property {number} number
 * @property {string} host
 * @property {number} status
 * @property {number} end
 * @property {number} computing Its CPU time outside MPI, without that for which it was idle.
 * @property {number} mpiSpan What its time in MPI is a share of.
 * @property {number} peak In resident bytes if `Job.isResident`, and otherwise in live bytes.
 * @property {Record<Metric, number>} totals Without those that are 0.
 * @property {number} peakTime
 * @property {number} resident
 * @property {number[]} outline Its `Job.outlineMetric`, in equal parts of the time up to its end.
 *
 * @typedef {object} Finding
 * @property {string} headline
 * @property {string[]} details
 * @property {string} cure
 * @property {Place | null} place
 * @property {Metric} metric
 * @property {number} amount The most on any rank,
 * @property {number} rank which is this one.
 * @property {number | null} holder In the view of all ranks.
 *
 * @typedef {object} Traffic
 * @property {number} groupSize How many ranks share a row, and a column.
 * @property {{from: number, to: number, bytes: number, messages: number}[]} cells
 *
 * @typedef {{name: string, place: Place | null}} Call
 * @typedef {{file: string, lines: (string | null)[]}} SourceFile A line that the profile did not keep is null.
 *
 * @typedef {object} Incident
 * @property {string} headline
 * @property {string} text
 * @property {Record<string, Call>} calls By their lines in the text.
 * @property {{place: Place, text: string}[]} marks Where ranks failed, and where the others were.
 * @property {number[]} failed
 * @property {string} causeOfHang
 *
 * @typedef {object} Job
 * @property {string} program
 * @property {string[]} arguments
 * @property {string[]} flags
 * @property {string} date
 * @property {MetricDescription[]} metrics At least one.
 * @property {boolean} isResident Whether it leads with resident memory.
 * @property {boolean} isNative
 * @property {Metric} outlineMetric
 * @property {Rank[]} ranks
 * @property {boolean} hasEveryRankWhole
 * @property {Traffic} traffic
 * @property {Finding[]} findings
 * @property {string} allClear What to say if there are none.
 * @property {Incident | null} incident
 * @property {string} partialRanks Those that died with more measured than they had journalled, in words.
 * @property {SourceFile[]} sources
 */

/**
 * @typedef {{sum: number[], min?: number[], max?: number[], rank?: number[]}} Figures Of one rank, only the sums.
 * @typedef {{name: string, module: string, place: Place | null}} Frame
 * @typedef {{name: string, isVague: boolean, bytes: number[], stacks: number[]}} Band
 * @typedef {{metric: Metric, key: string, bands: Band[]}} Chart
 * @typedef {{label: string, time: number, startsPhase: boolean}} Mark
 *
 * @typedef {object} MetricHistory What a metric's censuses found, by moment.
 * @property {number[]} totals
 * @property {{stack: number, moments: number[], bytes: number[]}[]} stacks Each with the moments at which it changed.
 *
 * @typedef {object} Table
 * @property {string} key
 * @property {number} whole What the rows are shares of,
 * @property {string} shares and that in words.
 * @property {string[]} names
 * @property {(number | null)[]} frames
 * @property {number[][]} stacks That made each row. Empty unless the key is `retainer`, `unfreed` or `lost`.
 * @property {(Place | null)[]} places
 * @property {string[]} vias What took each line's amount. Empty for another key.
 * @property {number[]} live Beside resident bytes. Empty for another metric.
 * @property {Figures} figures
 *
 * @typedef {object} MetricView
 * @property {Figures} own
 * @property {Figures} inherited
 * @property {number[]} [blamed] By stack, the frame of the user's line. Absent where that is the top.
 * @property {Table[]} tables
 * @property {string} usualKey
 *
 * @typedef {object} Holder A node of the dominator tree. The first is the whole heap, and its children are the roots.
 * @property {number} parent
 * @property {string} name
 * @property {string} maker
 * @property {Place | null} place
 * @property {number} own
 * @property {number} retained
 * @property {number} most What it retains on one rank,
 * @property {number} rank which is this one.
 * @property {number} objects
 * @property {number} chain
 *
 * @typedef {object} View The figures of all ranks, or of one. A stack is an index; 0 is the root.
 * @property {number} rankCount
 * @property {Frame[]} frames
 * @property {number[]} parents By stack, and less than it.
 * @property {number[]} tops By stack, its top frame.
 * @property {Record<number, string>} regions By stack, but for those of the heap.
 * @property {{title: string, unit: string, sums: number[]}[]} ownOnly The metrics that callers do not inherit.
 * @property {Record<Metric, MetricView>} metrics
 * @property {{times: number[], charts: Chart[], marks: Mark[], histories: Record<Metric, MetricHistory>}} timeline
 * @property {Holder[]} holders
 */

/** @type {Job} */
const job = embeddedData("job");

/** @type {View} */
const jobView = embeddedData("view-all");

const sourceFiles = new Map(job.sources.map(source => [source.file, source]));
const ranksByNumber = new Map(job.ranks.map(rank => [rank.number, rank]));

/** @type {(number: number | null) => Rank | null} */
const rankNumbered = number => number !== null && ranksByNumber.get(number) || null;

/** @type {Map<Rank, View>} */
const rankViews = new Map();

/** @type {(rank: Rank | null) => View} */
function viewOf(rank) {
    if (rank && !rankViews.has(rank)) rankViews.set(rank, embeddedData(`view-${rank.number}`));
    return rank && rankViews.get(rank) || jobView;
}

/** @type {(metric: Metric) => MetricDescription} */
const descriptionOf = metric => job.metrics.find(each => each.name === metric) || job.metrics[0];

/** @type {(view: View, stack: number) => Frame} */
const topFrame = (view, stack) => view.frames[view.tops[stack]];

/** @type {(metric: Metric, amount: number) => string} */
const amountText = (metric, amount) => unitText(descriptionOf(metric).unit, amount);

/** @type {(place: Place) => string} */
const placeText = place => `${place.file.split("/").pop()}:${place.line}`;

/** @type {(a: Place | null, b: Place | null) => boolean} */
const isSameLine = (a, b) => !!a && !!b && a.file === b.file && a.line === b.line;

/** The names that frames on different lines share. */
const sharedNames = new Set();
const firstPlaces = new Map();
for (const {name, place} of jobView.frames) {
    if (place && !firstPlaces.has(name)) firstPlaces.set(name, place);
    if (place && !isSameLine(place, firstPlaces.get(name))) sharedNames.add(name);
}

/**
 * The name of the top frame, with its line if that is needed to tell it from another.
 * @type {(view: View, stack: number) => string}
 */
function stackTitle(view, stack) {
    const {name, place} = topFrame(view, stack);
    return place && sharedNames.has(name) ? `${name}:${place.line}` : name;
}

/** @type {(view: View, metric: Metric) => number[]} */
const blamedFrames = (view, metric) => view.metrics[metric].blamed || view.tops;

/** @type {(metric: Metric) => boolean} */
const hasMetric = metric => job.metrics.some(each => each.name === metric);

const hasAnyMetric = () => job.metrics.some(({name}) => jobView.metrics[name].inherited.sum[0] > 0);

/**
 * From the stack itself to the root.
 * @type {(view: View, stack: number) => number[]}
 */
function lineage(view, stack) {
    const stacks = [stack];
    while (stack !== 0) stacks.push(stack = view.parents[stack]);
    return stacks;
}

/**
 * The children of each node of a tree that weigh anything, and at least `least`; the heaviest first.
 * @type {(parents: number[], weights: number[], least?: number) => (node: number) => number[]}
 */
function childrenByWeight(parents, weights, least = 0) {
    /** @type {Map<number, number[]>} */
    const children = new Map();
    for (let node = 1; node < parents.length; ++node) {
        if (weights[node] === 0 || weights[node] < least) continue;
        const siblings = children.get(parents[node]) || [];
        if (siblings.push(node) === 1) children.set(parents[node], siblings);
    }
    for (const siblings of children.values()) siblings.sort((a, b) => weights[b] - weights[a]);
    return node => children.get(node) || [];
}

/** @type {(numbers: number[], test: (number: number, position: number) => boolean) => number[]} */
function positionsWhere(numbers, test) {
    const positions = [];
    for (let position = 0; position < numbers.length; ++position) {
        if (test(numbers[position], position)) positions.push(position);
    }
    return positions;
}

/**
 * The last position in rising numbers that has no more than `limit`; -1 if there is none.
 * @type {(numbers: number[], limit: number) => number}
 */
function lastAtMost(numbers, limit) {
    const above = numbers.findIndex(number => number > limit);
    return (above < 0 ? numbers.length : above) - 1;
}

/**
 * Calls `compute` again only when one of the `inputs` has changed.
 * @type {<T>(inputs: () => unknown[], compute: () => T) => () => T}
 */
function remembered(inputs, compute) {
    /** @type {{inputs: unknown[], result: ReturnType<compute>} | null} */
    let last = null;
    return () => {
        const now = inputs();
        if (!last || last.inputs.some((input, index) => input !== now[index])) last = {inputs: now, result: compute()};
        return last.result;
    };
}

/** @type {<T>(items: T[], weight: (item: T) => number) => T} */
const heaviest = (items, weight) => items.reduce((best, item) => weight(item) > weight(best) ? item : best);

/** @type {(numbers: number[]) => number} */
const largest = numbers => numbers.reduce((a, b) => Math.max(a, b), 0);

/** @type {(numbers: number[]) => number} */
const sum = numbers => numbers.reduce((a, b) => a + b, 0);
