// The tree of stacks, callers above callees, each as wide as what it inherits.

const flameRowHeight = 22;
const narrowestBox = 2;
const mostBoxes = 4000;

// The colours run, by equal factors, from even to this many times the mean.
const worstImbalance = () => Math.min(16, state.view.rankCount);
const imbalanceColour = colourRamp("imbalance");

/** @type {(figures: Figures, item: number) => number} */
const imbalanceOf = ({sum: sums, max}, item) => max ? max[item] * state.view.rankCount / sums[item] : 1;

/** @type {(figures: Figures, item: number) => string} */
const imbalanceText = (figures, item) => `${imbalanceOf(figures, item).toFixed(1)}×`;

/**
 * With a single rank there is no imbalance, and the colour tells modules apart.
 * @type {(stack: number) => string}
 */
function boxColour(stack) {
    const {view, metric} = state;
    if (view.rankCount > 1) {
        const imbalance = imbalanceOf(view.metrics[metric].inherited, stack);
        return imbalanceColour(Math.log(imbalance) / Math.log(worstImbalance()));
    }
    /** @type {(text: string) => number} */
    const hash = text => [...text].reduce((value, letter) => (value * 31 + letter.charCodeAt(0)) % 9973, 0);
    const {module, name} = topFrame(view, stack);
    return `hsl(${(170 + hash(module) * 47) % 360}, 55%, ${77 + hash(name) % 9}%)`;
}

/** @type {(stack: number, event: MouseEvent) => void} */
function describeStack(stack, event) {
    const {view, metric} = state;
    const {own, inherited} = view.metrics[metric];
    const {name, module, place} = topFrame(view, stack);
    const {sum: sums, min, max, rank} = inherited;
    /** @type {(amount: number) => string} */
    const text = amount => amountText(metric, amount);
    showTooltip(event, name, [
        ["In", place ? `${module}, ${placeText(place)}` : module],
        ["With callees", `${text(sums[stack])}, ${shareText(sums[stack], sums[0])}`],
        ["Its own", `${text(own.sum[stack])}, ${shareText(own.sum[stack], sums[0])}`],
        !!min && ["Least, mean", `${text(min[stack])}, ${text(sums[stack] / view.rankCount)}`],
        !!max && !!rank &&
            ["Most", `${text(max[stack])} on rank ${rank[stack]}, ${imbalanceText(inherited, stack)} the mean`],
        ...view.ownOnly.filter(each => each.sums[stack] > 0).map(
            each => /** @type {[string, string]} */ ([each.title, unitText(each.unit, each.sums[stack])])),
    ]);
}

/**
 * The callers of the zoomed stack fill their rows. Below it, whole rows are added for as long as boxes remain.
 * @type {(width: number) => {rows: {stack: number, left: number, width: number}[][], isCut: boolean}}
 */
function flameRows(width) {
    const {view, metric} = state;
    const weights = view.metrics[metric].inherited.sum;
    const zoom = weights[state.zoom] > 0 ? state.zoom : 0;
    const children = childrenByWeight(view.parents, weights);
    const rows = lineage(view, zoom).reverse().map(stack => [{stack, left: 0, width}]);
    for (let boxes = 0; boxes < mostBoxes;) {
        const row = [];
        for (const parent of rows[rows.length - 1]) {
            let {left} = parent;
            for (const stack of children[parent.stack]) {
                const boxWidth = width * weights[stack] / weights[zoom];
                if (boxWidth < narrowestBox) break;
                row.push({stack, left, width: boxWidth});
                left += boxWidth;
            }
        }
        if (row.length === 0) return {rows, isCut: false};
        rows.push(row);
        boxes += row.length;
    }
    return {rows, isCut: true};
}

/**
 * The stacks that are selected or call one that is.
 * @type {(selected: Set<number>) => Set<number>}
 */
function withCallers(selected) {
    const stacks = new Set(selected);
    for (const stack of stacks) stacks.add(state.view.parents[stack]);
    return stacks;
}

/** @type {Section} */
const flameGraphSection = {
    id: "stacks",
    title: "Stacks",
    reads: ["view", "rank", "metric", "zoom", "selection"],
    isPresent: () => metricsOf(state.view).length > 0,
    draw(width) {
        const {view, metric, selection, rank} = state;
        const weights = view.metrics[metric].inherited.sum;
        const {rows, isCut} = weights[0] > 0 ? flameRows(width) : {rows: [], isCut: false};
        const lit = selection && selection.stacks.size > 0 && withCallers(selection.stacks);
        const graph = html("div", {class: "flame", style: `height: ${rows.length * flameRowHeight}px`});
        rows.forEach((row, depth) => graph.append(...row.map(({stack, left, width: boxWidth}) => html(
            "button",
            {
                class: lit && !lit.has(stack) ? "dimmed" : selection && selection.stacks.has(stack) ? "chosen" : "",
                style: `left: ${left}px; top: ${depth * flameRowHeight}px; width: ${boxWidth - 1}px; ` +
                    `--colour: ${boxColour(stack)}`,
                tabindex: boxWidth > 30 ? 0 : -1,
                mousemove: event => describeStack(stack, event),
                mouseleave: hideTooltip,
                click: () => update({zoom: stack}),
            },
            boxWidth > 30 && html("span", {}, topFrame(view, stack).name),
            boxWidth > 150 && html("small", {}, amountText(metric, weights[stack]))))));

        const meaning = descriptionOf(metric).title + (descriptionOf(metric).isPeak ? " at the peak" : "");
        return {
            controls: [
                selectionChip(),
                view.rankCount > 1 && colourKey("even", "imbalance", `${worstImbalance()}× the mean on one rank`),
                metricSwitcher(),
            ],
            body: [
                note(`${meaning}, ${scopeText()}. `,
                    rank && view.rankCount > 1 && `The profile keeps only the totals of rank ${rank.number}. `,
                    state.zoom === 0 ? "Click a frame to zoom." : link("Zoom out", () => update({zoom: 0})),
                    state.zoom !== 0 && placeLink(topFrame(view, state.zoom).place)),
                html("div", {class: "flame-window"}, graph),
                isCut && note("There are deeper frames: zoom in to see them."),
            ],
        };
    },
};
