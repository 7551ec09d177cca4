// The tree of stacks, callers above callees, each as wide as what it inherits.

const flameRowHeight = 22;
const narrowestBox = 2;
const mostBoxes = 4000;
const leastShareAmongOthers = 0.1; // A smaller selection is drawn alone.

// The colours run, by equal factors, from even to this many times the mean.
const worstImbalance = () => Math.min(16, state.view.rankCount);
const imbalanceColour = colourRamp("imbalance");

/** @type {(figures: Figures, item: number) => number} */
const imbalanceOf = ({sum: sums, max}, item) => max ? max[item] * state.view.rankCount / sums[item] : 1;

/** @type {(figures: Figures, item: number) => string} */
const imbalanceText = (figures, item) => `${fixed(imbalanceOf(figures, item), 1)}×`;

/**
 * Where the figures have no ranks there is no imbalance, and the colour tells modules apart.
 * @type {(stack: number) => string}
 */
function boxColour(stack) {
    const {inherited} = shownStacks();
    if (inherited.max) return imbalanceColour(Math.log(imbalanceOf(inherited, stack)) / Math.log(worstImbalance()));
    /** @type {(text: string) => number} */
    const hash = text => [...text].reduce((value, letter) => (value * 31 + letter.charCodeAt(0)) % 9973, 0);
    const {module, name} = topFrame(state.view, stack);
    return `hsl(${(170 + hash(module) * 47) % 360}, 55%, ${77 + hash(name) % 9}%)`;
}

/** @type {(stack: number, event: MouseEvent) => void} */
function describeStack(stack, event) {
    const {view, metric} = state;
    const {own, inherited, whole} = shownStacks();
    const {name, module, place} = topFrame(view, stack);
    const {sum: sums, min, max, rank} = inherited;
    /** @type {(amount: number) => string} */
    const text = amount => amountText(metric, amount);
    showTooltip(event, name, [
        !!(module || place) && ["In", [module, place && placeText(place)].filter(Boolean).join(", ")],
        ["With callees", `${text(sums[stack])}, ${shareText(sums[stack], whole)}`],
        ["Its own", `${text(own.sum[stack])}, ${shareText(own.sum[stack], whole)}`],
        !!min && ["Least, mean", `${text(min[stack])}, ${text(sums[stack] / view.rankCount)}`],
        !!max && !!rank &&
            ["Most", `${text(max[stack])} on rank ${rank[stack]}, ${imbalanceText(inherited, stack)} the mean`],
        ...view.ownOnly.filter(each => each.sums[stack] > 0).map(
            each => /** @type {[string, string]} */ ([each.title, unitText(each.unit, each.sums[stack])])),
    ]);
}

/**
 * The callers of the zoomed stack fill their rows. Below it, whole rows are added for as long as boxes remain.
 * @type {(weights: number[], zoom: number, width: number)
 *     => {rows: {stack: number, left: number, width: number}[][], isCut: boolean}}
 */
function flameRows(weights, zoom, width) {
    const {view} = state;
    const childrenOf = childrenByWeight(view.parents, weights, weights[zoom] * narrowestBox / width);
    const rows = lineage(view, zoom).reverse().map(stack => [{stack, left: 0, width}]);
    for (let boxes = 0; boxes < mostBoxes;) {
        const row = [];
        for (const parent of rows[rows.length - 1]) {
            let {left} = parent;
            for (const stack of childrenOf(parent.stack)) {
                const boxWidth = width * weights[stack] / weights[zoom];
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
 * By stack, how much of what it inherits is selected. Null if nothing is.
 * @type {() => number[] | null}
 */
const selectedWeights = remembered(() => [shownStacks()], () => {
    const {own, selected} = shownStacks();
    if (!selected) return null;
    const amounts = own.sum.map(() => 0);
    for (const stack of selected) amounts[stack] = own.sum[stack];
    return withCallees(state.view, amounts);
});

/** @type {Section} */
const flameGraphSection = {
    id: "stacks",
    title: "Stacks",
    reads: [...readByShownStacks, "zoom"],
    isPresent: hasAnyMetric,
    draw(width) {
        const {view, metric} = state;
        const {inherited, whole, meaning, selected, absence} = shownStacks();
        const controls = [...narrowingChips(), metricSwitcher()];
        if (inherited.sum[0] === 0) return {controls, body: [absenceNote(absence)]};

        const lit = selectedWeights();
        const alone = lit && lit[0] < leastShareAmongOthers * inherited.sum[0] ? lit : null;
        const weights = alone || inherited.sum;
        const zoom = weights[state.zoom] > 0 ? state.zoom : 0;
        const {rows, isCut} = flameRows(weights, zoom, width);
        const graph = html("div", {class: "flame", style: `height: ${rows.length * flameRowHeight}px`});
        rows.forEach((row, depth) => graph.append(...row.map(({stack, left, width: boxWidth}) => html(
            "button",
            {
                "class": lit && lit[stack] === 0 ? "dimmed" : selected && selected.has(stack) ? "chosen" : "",
                "style": `left: ${left}px; top: ${depth * flameRowHeight}px; width: ${boxWidth - 1}px; ` +
                    `--colour: ${boxColour(stack)}`,
                "data-key": stack,
                "tabindex": boxWidth > 30 ? 0 : -1,
                "mousemove": event => describeStack(stack, event),
                "mouseleave": hideTooltip,
                "click": () => update({zoom: stack}),
            },
            boxWidth > 30 && html("span", {}, stackTitle(view, stack)),
            boxWidth > 150 && html("small", {}, amountText(metric, weights[stack]))))));
        return {
            controls,
            body: [
                html("div", {class: "toolbar"},
                    note(`${meaning} `,
                        alone && `Only the selected stacks are drawn, which have ${shareText(alone[0], whole)} of it. `,
                        zoom === 0 ? "Click a frame to zoom." : link("Zoom out", () => update({zoom: 0})),
                        zoom !== 0 && placeLink(topFrame(view, zoom).place)),
                    !!inherited.max && colourKey("even", "imbalance", `${worstImbalance()}× the mean on one rank`)),
                absenceNote(absence),
                html("div", {class: "flame-window"}, graph),
                isCut && note("There are deeper frames: zoom in to see them."),
            ],
        };
    },
};
