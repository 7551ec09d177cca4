// Making elements. A string always becomes a text node, so nothing in a profile can be taken for markup.

/**
 * @typedef {Node | string | null | false} Child
 * @typedef {Record<string, string | number | boolean | ((event: any) => void)>} Attributes A function is a listener.
 */

/** @param {string} id */
function embeddedData(id) {
    const element = document.getElementById(id);
    return element && JSON.parse(element.textContent || "");
}

/**
 * As census/text/escaping.hpp writes them. Unescaped, they would be unseen, or would reverse the text after them.
 * @type {(text: string) => string}
 */
const withControlsEscaped = text => text.replace(/[^\t\n -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g, control => {
    const digits = control.charCodeAt(0).toString(16);
    return control < " " ? `\\x${digits.padStart(2, "0")}` : `\\u${digits.padStart(4, "0")}`;
});

/** @type {(element: Element, ...children: Child[]) => void} */
function fill(element, ...children) {
    element.textContent = "";
    for (const child of children) {
        if (child) element.append(typeof child === "string" ? withControlsEscaped(child) : child);
    }
}

/** @type {<E extends Element>(element: E, attributes: Attributes, children: Child[]) => E} */
function furnished(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") element.addEventListener(name, value);
        else element.setAttribute(name, String(value));
    }
    fill(element, ...children);
    return element;
}

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, attributes?: Attributes, ...children: Child[])
 *      => HTMLElementTagNameMap[K]} */
const html = (tag, attributes = {}, ...children) => furnished(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
    furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(text: string, action: () => void) => HTMLElement} */
const link = (text, action) => html("button", {class: "link", click: action}, text);

/** @type {(...children: Child[]) => HTMLElement} */
const note = (...children) => html("p", {class: "note"}, ...children);

/**
 * Says why a view has nothing, or nothing of what was asked for.
 * @type {(reason: string, ...more: Child[]) => Child}
 */
const absenceNote = (reason, ...more) => reason !== "" && html("p", {class: "absence"}, reason, ...more);

/** @type {(label: string, value: string, ...detail: Child[]) => HTMLElement} */
const tile = (label, value, ...detail) =>
    html("div", {class: "tile"}, html("span", {}, label), html("strong", {}, value), html("span", {}, ...detail));

/**
 * If `draw` replaces the control that has the keyboard's focus, its like gets the focus, or else its section.
 * @type {(draw: () => void) => void}
 */
function keepingFocus(draw) {
    const focused = document.activeElement;
    const section = focused && focused.closest("section");
    if (!focused || !section) return draw();
    /** @type {(control: Element) => string | null} */
    const keyOf = control =>
        control.getAttribute("data-key") || control.getAttribute("aria-label") || control.textContent;
    const alike = () =>
        Array.from(section.querySelectorAll(focused.localName)).filter(each => keyOf(each) === keyOf(focused));
    const position = alike().indexOf(focused);
    draw();
    if (!focused.isConnected) /** @type {HTMLElement} */ (alike()[position] || section).focus({preventScroll: true});
}

const darkScheme = window.matchMedia("(prefers-color-scheme: dark)");

/**
 * A row of buttons, of which one is chosen. Each choice is a value and its label.
 * @type {<T>(label: string, choices: [T, string][], chosen: T, choose: (value: T) => void) => HTMLElement}
 */
const switcher = (label, choices, chosen, choose) => html(
    "div", {"class": "switcher", "role": "group", "aria-label": label},
    ...choices.map(([value, text]) =>
        html("button", {"aria-pressed": value === chosen, "click": () => choose(value)}, text)));

/** @type {(fraction: number) => HTMLElement} */
const meter = fraction =>
    html("span", {class: "meter"}, html("span", {style: `width: ${Math.min(100, 100 * fraction)}%`}));

/**
 * The colour at a fraction of the way along one of the style's ramps.
 * @type {(ramp: string) => (fraction: number) => string}
 */
function colourRamp(ramp) {
    const stops = getComputedStyle(document.body).getPropertyValue(`--${ramp}`).split(",")
        .map(stop => (stop.match(/\w\w/g) || []).map(digits => parseInt(digits, 16)));
    return fraction => {
        const position = Math.max(0, Math.min(1, fraction)) * (stops.length - 1);
        const stop = Math.min(Math.floor(position), stops.length - 2);
        const parts = stops[stop].map((part, index) => part + (stops[stop + 1][index] - part) * (position - stop));
        return `rgb(${parts.map(Math.round).join(",")})`;
    };
}

/** @type {(low: string, ramp: string, high: string) => HTMLElement} */
const colourKey = (low, ramp, high) => html("div", {class: "colour-key"},
    low, html("span", {style: `background: linear-gradient(to right, var(--${ramp}))`}), high);

const tooltip = html("div", {id: "tooltip", role: "tooltip", hidden: true});

/**
 * Each fact is a label and its value.
 * @type {(event: MouseEvent, title: string, facts: ([string, string] | null | false)[]) => void}
 */
function showTooltip(event, title, facts) {
    const cells = facts.flatMap(fact => fact ? [html("dt", {}, fact[0]), html("dd", {}, fact[1])] : []);
    fill(tooltip, html("strong", {}, title), html("dl", {}, ...cells));
    tooltip.hidden = false;
    /** @type {(pointer: number, size: number, room: number) => string} */
    const beside = (pointer, size, room) =>
        `${Math.max(0, pointer + size + 32 < room ? pointer + 14 : pointer - size - 14)}px`;
    tooltip.style.left = beside(event.clientX, tooltip.offsetWidth, window.innerWidth);
    tooltip.style.top = beside(event.clientY, tooltip.offsetHeight, window.innerHeight);
}

function hideTooltip() {
    tooltip.hidden = true;
}
